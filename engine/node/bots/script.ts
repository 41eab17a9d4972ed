import type { BuildFailure, BuildOptions, BuildResult, Plugin } from 'esbuild';
import { writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { decodeText } from '../../../formats/text.ts';
import { aboutFile, readBytes } from '../files.ts';
import { builtFile } from '../built-file.ts';
import { cached, hashOf } from './build-cache.ts';
import { compileError, type Program } from './toolchain.ts';

type Format = 'cjs' | 'esm';

/** A module has no `require`, but the packages bundled into it may call one. */
const REQUIRE =
  "import { createRequire as __createRequire } from 'node:module'; var require = __createRequire(import.meta.url);";

/** An import of botreel gets the copy that is running, so the file works in any folder. */
const thisBotreel: Plugin = {
  name: 'this-botreel',
  setup(build) {
    build.onResolve({ filter: /^botreel$/ }, () => ({ path: builtFile('botreel.js').href, external: true }));
  },
};

async function compile(path: string, format: Format): Promise<BuildResult<{ write: false; metafile: true }>> {
  const { build } = await import('esbuild');
  const bytes = readBytes(path);
  const folder = dirname(resolve(path));
  const options = {
    // As text, so that no package.json or tsconfig.json nearby puts a CodinGame script into strict mode.
    stdin: {
      contents: aboutFile(path, () => decodeText(bytes)),
      sourcefile: basename(path),
      resolveDir: folder,
      loader: path.endsWith('.ts') ? 'ts' : 'js',
    },
    tsconfigRaw: {},
    absWorkingDir: folder,
    bundle: true,
    plugins: format === 'esm' ? [thisBotreel] : [],
    platform: 'node',
    target: 'node20',
    format,
    banner: { js: format === 'esm' ? REQUIRE : '' },
    define: {
      __dirname: JSON.stringify(folder),
      __filename: JSON.stringify(resolve(path)),
      'import.meta.url': JSON.stringify(pathToFileURL(path).href),
    },
    sourcemap: 'inline',
    sourceRoot: pathToFileURL(join(folder, '/')).href,
    logLevel: 'silent',
    write: false,
    metafile: true,
  } satisfies BuildOptions;
  return build(options);
}

/** Bundles a JavaScript or TypeScript file with what it imports, in the first of the formats that can hold it. */
export async function bundle(
  path: string,
  formats: Format[],
): Promise<Omit<Program, 'argv'> & { script: string }> {
  const [format = 'esm', ...fallbacks] = formats;
  const built = await compile(path, format).catch((error: Partial<BuildFailure>) => {
    if (!error.errors) throw error;
    if (fallbacks.length > 0) return undefined;
    const lines = error.errors.map(({ location: at, text }) =>
      at ? `${at.file}:${at.line}:${at.column + 1}: ${text}` : text,
    );
    throw compileError(path, lines.join('\n'));
  });
  if (!built) return bundle(path, fallbacks);
  const code = built.outputFiles[0]!.text;
  const name = format === 'esm' ? 'bot.mjs' : 'bot.cjs';
  const folder = await cached(hashOf([code, name]), (draft) => writeFileSync(join(draft, name), code));
  const files = Object.keys(built.metafile.inputs)
    .filter((input) => !input.startsWith('<'))
    .map((input) => resolve(dirname(path), input));
  const sources = [...new Set([resolve(path), ...files.sort()])];
  return {
    script: join(folder, name),
    files: sources,
    fingerprint: hashOf(sources.map((file) => readBytes(file))),
  };
}

/** CodinGame runs plain scripts, so that comes first. A top-level `await` needs a module. */
export async function buildScript(path: string): Promise<Program> {
  const { script, ...origin } = await bundle(path, path.endsWith('.mjs') ? ['esm'] : ['cjs', 'esm']);
  const globals = builtFile('codingame-globals.entry.js').href;
  return { ...origin, argv: [process.execPath, '--enable-source-maps', '--import', globals, script] };
}
