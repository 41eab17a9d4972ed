import { writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../../../formats/errors.ts';
import { splitLines } from '../../../../formats/text.ts';
import { cached, cacheRoot } from '../build-cache.ts';
import { installationAt } from '../sandbox.ts';
import {
  type BuildContext,
  captures,
  compileError,
  hashFiles,
  lookFor,
  refuseUtf16,
  sandboxWith,
  sourceText,
  withLocalFiles,
} from '../sources.ts';
import { askTool, EXECUTABLE, findTool, type Program, runTool, tryTool } from '../toolchain.ts';

/** Those that CodinGame offers, in versions that are compatible with its own. */
const CRATES = { chrono: '0.4', itertools: '0.14', libc: '0.2', rand: '0.9', regex: '1', time: '0.3' };
/** The errors with which rustc reports a name that may be a missing crate. */
const UNRESOLVED = /^error\[E04(?:32|33|63)\].*/gm;
const KNOWN_ROOTS = ['std', 'core', 'crate', 'self', 'super', ...Object.keys(CRATES)];
const FLAGS = ['--edition', '2021', '-O', '--crate-name', 'bot'];

const OTHER_CRATES = `Of crates, botreel supplies only CodinGame's: ${Object.keys(CRATES).join(', ')}. For another, run "cargo add NAME" and "cargo build --release" in a Cargo project, and give the program in target/release.`;

function modulesIn(text: string, from: string): string[] {
  const modules = captures(text, /^[ \t]*(?:#\[.*\]\s*)?(?:pub\S*\s+)?mod\s+(\w+)\s*;/gm).flatMap((name) =>
    ['.', basename(from, '.rs')].flatMap((folder) => [`${folder}/${name}.rs`, `${folder}/${name}/mod.rs`]),
  );
  return [...modules, ...captures(text, /(?:#\[path\s*=|\binclude!\s*\()\s*"([^"]+)"/g)];
}

/** The files that are compiled in as text or bytes. */
function dataOf(module: string, context: BuildContext): string[] {
  const names = captures(sourceText(module), /\binclude_(?:str|bytes)!\s*\(\s*"([^"]+)"/g);
  return names.map((name) => resolve(dirname(module), name)).filter((file) => lookFor(file, context));
}

/** The names that rustc could not resolve, and that are spelled as crates are. */
function unresolvedNames(problem = ''): string[] {
  return captures(problem.match(UNRESOLVED)?.join() ?? '', /`([a-z_\d]+)[`:]/g);
}

function cratesFolder(): string {
  return join(cacheRoot(), 'crates');
}

/**
 * Fetches and compiles the crates that the bot names, once for all bots, and gives the flags that link them.
 * Cargo sees none of the bot's files, so it needs no sandbox, and no bot can change what another one links.
 */
async function buildCrates(path: string, modules: string[], draft: string): Promise<string[]> {
  const code = modules.map(sourceText).join('\n');
  const crates = Object.entries(CRATES).filter(([name]) =>
    new RegExp(`(?<![\\w:])(::)?${name}(::|;| as )`).test(code),
  );
  const manifest = join(draft, 'Cargo.toml');
  writeFileSync(join(draft, 'empty.rs'), '');
  writeFileSync(
    manifest,
    `package = { name = "crates", version = "0.0.0", edition = "2021" }
lib = { path = "empty.rs" }
dependencies = { ${crates.map(([crate, version]) => `${crate} = "${version}"`).join(', ')} }
[workspace]
`,
  );
  const cargo = findTool(path, ['cargo']);
  const project = ['--quiet', '--manifest-path', manifest];
  const { problem } = await tryTool({ argv: [cargo, 'fetch', ...project] });
  if (problem) {
    const wanted = crates.map(([crate, version]) => `${crate}@${version}`).join(' ');
    throw new InputError(
      `${path} uses crates that Cargo could not fetch. Try again online, or run "cargo add ${wanted}" and "cargo build --release" in a Cargo project, and give the program in target/release.\n${problem.trimEnd()}`,
    );
  }
  const argv = [
    cargo,
    'build',
    '--release',
    '--message-format=json',
    '--target-dir',
    cratesFolder(),
    ...project,
  ];
  const artifacts = splitLines(await runTool(path, { argv })).map(
    (line) => JSON.parse(line) as { target?: { name: string }; filenames?: string[] },
  );
  return crates.flatMap(([name]) => {
    const library = artifacts
      .flatMap(({ target, filenames = [] }) => (target?.name === name ? filenames : []))
      .find((file) => file.endsWith('.rlib'))!;
    return ['--extern', `${name}=${library}`, '-L', `dependency=${dirname(library)}`];
  });
}

export function findRustFiles(path: string, context: BuildContext): string[] {
  return withLocalFiles(path, context, modulesIn);
}

export async function buildRust(path: string, context: BuildContext): Promise<Program> {
  const modules = findRustFiles(path, context);
  modules.forEach(refuseUtf16);
  const files = [...modules, ...modules.flatMap((module) => dataOf(module, context))];
  const fingerprint = hashFiles(files);
  const sandbox = sandboxWith(context, files);
  const build = await cached([fingerprint, 'rustc', ...FLAGS], sandbox, async (draft) => {
    const root = await askTool(path, [findTool(path, ['rustc']), '--print', 'sysroot']);
    const rustc = findTool(path, [join(root, 'bin/rustc'), 'rustc']);
    const compile = async (crates: string[]): Promise<string | undefined> => {
      const argv = [rustc, ...FLAGS, ...crates, modules[0]!, '-o', join(draft, EXECUTABLE)];
      const reads = [...installationAt(root), cratesFolder()];
      return (await tryTool({ argv, reads, writes: draft }, sandbox)).problem;
    };
    let problem = await compile([]);
    if (unresolvedNames(problem).some((name) => Object.hasOwn(CRATES, name)))
      problem = await compile(await buildCrates(path, modules, draft));
    if (!problem) return;
    const error = compileError(path, problem);
    if (unresolvedNames(problem).some((name) => !KNOWN_ROOTS.includes(name)))
      error.message += `\n${OTHER_CRATES}`;
    throw error;
  });
  return { command: { argv: [join(build.folder, EXECUTABLE)] }, files, fingerprint, build };
}
