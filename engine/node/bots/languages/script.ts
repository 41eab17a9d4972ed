import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { builtFile } from '../../files.ts';
import { cached } from '../build-cache.ts';
import { type Bundle, bundle, type Format } from '../bundle.ts';
import { botreelFiles, type Command, type Sandbox } from '../sandbox.ts';
import {
  type BuildContext,
  captures,
  hashFiles,
  lookFor,
  sandboxWith,
  sourceError,
  withLocalFiles,
} from '../sources.ts';
import { type Product, type Program, runTool } from '../toolchain.ts';

export type Script = Product & { script: string };

/** Runs the code as if it were the file, so that `require`, `__filename` and stack traces refer to that. */
function asFile(path: string, code: string): string {
  return `module.filename = ${JSON.stringify(resolve(path))};
module.paths = require('node:module').createRequire(module.filename).resolve.paths('any');
module._compile(${JSON.stringify(code)}, module.filename);`;
}

/** Every file that the relative imports in a source could mean. */
function importsIn(text: string): string[] {
  return captures(text, /\b(?:from|import|require)[\s(]*['"`](\.\.?\/[^'"`\n]*)/g).flatMap((name) => [
    ...['', '.js', '.json', '/index.js', '/index.ts'].map((ending) => name + ending),
    name.replace(/(?:\.([cm]?)js)?$/, '.$1ts'),
  ]);
}

export function findScriptFiles(path: string, context: BuildContext): string[] {
  return withLocalFiles(path, context, importsIn);
}

/** Runs one of botreel's own scripts. */
export function entryCommand(name: string, ...args: string[]): Command {
  return { argv: [process.execPath, fileURLToPath(builtFile(name)), ...args], reads: botreelFiles() };
}

async function bundleInSandbox(path: string, formats: Format[], sandbox: Sandbox): Promise<Bundle> {
  const output = await runTool(path, entryCommand('bundle.entry.js', path, ...formats), sandbox);
  const result = JSON.parse(output) as Bundle | { error: string };
  if ('error' in result) throw sourceError(path, result.error);
  return result;
}

async function build(path: string, formats: Format[], context: BuildContext): Promise<Script> {
  const sandbox = sandboxWith(context, findScriptFiles(path, context));
  const { code, format, ...bundled } = await (sandbox
    ? bundleInSandbox(path, formats, sandbox)
    : bundle(path, formats));
  const files = bundled.files.filter((file) => lookFor(file, context));
  const [name, content] = format === 'esm' ? ['bot.mjs', code] : ['bot.cjs', asFile(path, code)];
  const stored = await cached([content, name], sandbox, (draft) => writeFileSync(join(draft, name), content));
  return { script: join(stored.folder, name), files, fingerprint: hashFiles(files), build: stored };
}

/** A JavaScript or TypeScript file with what it imports, as one module. */
export function buildModule(path: string, context: BuildContext = { onLook() {} }): Promise<Script> {
  return build(path, ['esm'], context);
}

export async function buildScript(path: string, context: BuildContext): Promise<Program> {
  // CodinGame runs plain scripts, so that comes first. A top-level `await` needs a module.
  const { script, ...product } = await build(
    path,
    /\.m[jt]s$/i.test(path) ? ['esm'] : ['cjs', 'esm'],
    context,
  );
  const globals = builtFile('codingame-globals.entry.js').href;
  const argv = [process.execPath, '--enable-source-maps', '--import', globals, script, resolve(path)];
  return { ...product, command: { argv, reads: botreelFiles(script.endsWith('.mjs')) } };
}
