import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readBytes } from '../../files.ts';
import { cached } from '../build-cache.ts';
import { BOT_HEAP_MIB, installationOf, type Sandbox } from '../sandbox.ts';
import {
  type BuildContext,
  captures,
  compileError,
  hashFiles,
  lookFor,
  readSources,
  searchSources,
  sourceText,
  withLocalFiles,
} from '../sources.ts';
import { findTool, type Program, tryTool } from '../toolchain.ts';

const NOT_CODE = /"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[^]*?\*\//g;
const LANDMARKS =
  /[{}]|\b(public\s+(?:\w+\s+)*?)?(?:class|enum|interface|record)\s+([\w$]+)|\bvoid\s+main\s*\(/g;
const JVM_FLAGS = [
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData',
  ...['file', 'stdout', 'stderr'].map((what) => `-D${what}.encoding=UTF-8`),
];

interface JavaFile {
  path: string;
  text: string;
  /** Without comments and strings. */
  code: string;
  packageName: string[];
  /** Those at its top level. */
  types: string[];
  innerTypes: string[];
  mainClass?: string;
  publicClass?: string;
}

function outline(path: string, text: string): JavaFile {
  const code = text.replace(NOT_CODE, ' ');
  const packageName = captures(code, /^[ \t\r]*package\s+([\w.]+)/gm)[0]?.split('.') ?? [];
  const file: JavaFile = { path, text, code, packageName, types: [], innerTypes: [] };
  let depth = 0;
  for (const [token, isPublic, name] of code.matchAll(LANDMARKS)) {
    if (token === '{' || token === '}') depth += token === '{' ? 1 : -1;
    else if (name) (depth === 0 ? file.types : file.innerTypes).push(name);
    else if (depth === 1 && file.mainClass !== 'Player') file.mainClass = file.types.at(-1);
    if (isPublic && depth === 0) file.publicClass = name;
  }
  return file;
}

/** The packages that a file can take types from without naming them twice: its own, and those that it spells out. */
function packagesOf({ code, packageName }: JavaFile): Set<string> {
  const named = captures(code, /(?<![\w.$])((?:[a-z_]\w*\.)+)[A-Z*]/g).map((name) => name.slice(0, -1));
  return new Set([packageName.join('.'), ...named]);
}

/** The bot's file, and those that declare the types that it uses. Other bots may share its folder. */
function withUsedFiles(path: string, context: BuildContext): JavaFile[] {
  const main = outline(resolve(path), sourceText(path));
  const folder = dirname(main.path);
  const root = resolve(folder, ...main.packageName.map(() => '..'));
  const packages = new Map<string, JavaFile[]>();
  const filesOf = (name: string): JavaFile[] => {
    if (!packages.has(name)) {
      const place = name === main.packageName.join('.') ? folder : join(root, ...name.split('.'));
      const files = [...readSources(place, '.java', context)].map(([path, text]) => outline(path, text));
      // Of two files that declare a type, the one that bears its name is meant.
      const isNamed = ({ path, types }: JavaFile): number => Number(types.includes(basename(path, '.java')));
      packages.set(
        name,
        files.filter((file) => file.packageName.join('.') === name).sort((a, b) => isNamed(b) - isNamed(a)),
      );
    }
    return packages.get(name)!;
  };
  const used = [main];
  const clashes = (other: JavaFile): boolean =>
    used.some(
      ({ packageName, types }) =>
        packageName.join() === other.packageName.join() && types.some((type) => other.types.includes(type)),
    );
  for (const file of used) {
    const names = new Set(file.code.match(/[\w$]+/g));
    for (const name of [...file.innerTypes, ...captures(file.code, /\bimport\s+javax?\.[\w.]+\.(\w+)/g)])
      names.delete(name);
    for (const other of [...packagesOf(file)].flatMap(filesOf)) {
      const stem = basename(other.path, '.java');
      // The helpers of another program are its own.
      const offered = other.mainClass ? other.types.filter((type) => type === stem) : other.types;
      if (names.has(stem)) context.onLook(other.path);
      if (!offered.some((type) => names.has(type)) || clashes(other)) continue;
      context.onLook(other.path);
      used.push(other);
    }
  }
  return used;
}

export function findJavaFiles(path: string, context: BuildContext): string[] {
  return withUsedFiles(path, context).map((file) => file.path);
}

/** A compiled class in the current folder, and those that it names. */
export function findClassFiles(name: string, context: BuildContext): string[] {
  const main = `${name.replaceAll('.', '/')}.class`;
  if (!lookFor(main, context)) return [];
  return withLocalFiles(main, context, (_, file) => {
    const words = new TextDecoder().decode(readBytes(file)).match(/[\p{L}\p{N}_$/]+/gu) ?? [];
    // The byte before a name gives its length, and may look like a letter.
    return words.flatMap((word) => [word, word.slice(1)].map((each) => resolve(`./${each}.class`)));
  });
}

function heapLimit(sandbox: Sandbox | undefined, prefix = ''): string[] {
  return sandbox ? [`${prefix}-Xmx${BOT_HEAP_MIB}m`] : [];
}

/** It compiles copies, which are in UTF-8 and have the names that javac demands. */
async function compile(
  path: string,
  javac: string,
  sources: JavaFile[],
  draft: string,
  sandbox?: Sandbox,
): Promise<void> {
  const copies = sources.map(({ text, types, publicClass }, index) => {
    const copy = join(draft, `source-${index}`, `${publicClass ?? types[0]}.java`);
    mkdirSync(dirname(copy));
    writeFileSync(copy, text);
    return copy;
  });
  const argv = [
    sandbox ? realpathSync(javac) : javac,
    ...heapLimit(sandbox, '-J'),
    '-encoding',
    'UTF-8',
    '-cp',
    draft,
    '-d',
    draft,
    ...copies,
  ];
  const { problem } = await tryTool({ argv, reads: installationOf(javac), writes: draft }, sandbox);
  if (!problem) return;
  const originals = [path, ...sources.slice(1).map((source) => source.path)];
  throw compileError(
    path,
    copies.reduce((text, copy, index) => text.replaceAll(copy, () => originals[index]!), problem),
  );
}

export async function buildJava(path: string, context: BuildContext): Promise<Program> {
  const sources = searchSources(path, context, () => withUsedFiles(path, context));
  const main = sources[0]!;
  if (!main.mainClass) throw compileError(path, 'No class in it has a main method.');
  const files = sources.map((source) => source.path);
  const fingerprint = hashFiles(files);
  const { sandbox } = context;
  const javac = findTool(path, ['javac']);
  // The java on the PATH may be too old for these classes, and the bot would take the blame.
  const jdk = dirname(realpathSync(javac));
  const java = findTool(path, [join(jdk, 'java'), 'java']);
  const build = await cached([fingerprint, jdk], sandbox, (draft) =>
    compile(path, javac, sources, draft, sandbox),
  );
  const mainClass = [...main.packageName, main.mainClass].join('.');
  const argv = [java, ...JVM_FLAGS, ...heapLimit(sandbox), '-cp', build.folder, mainClass];
  return { command: { argv, reads: installationOf(java) }, files, fingerprint, build };
}
