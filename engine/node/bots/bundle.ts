import { isBuiltin } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Loader, Plugin } from 'esbuild';
import { messageOf } from '../../../formats/errors.ts';
import { builtFile } from '../files.ts';
import { compileError, sourceText } from './sources.ts';

export type Format = 'cjs' | 'esm';

export interface Bundle {
  code: string;
  format: Format;
  files: string[];
}

/** A module has no `require`, but the packages bundled into it may call one. */
function requireFrom(path: string): string {
  return `import { createRequire as __createRequire } from 'node:module'; var require = __createRequire(${JSON.stringify(resolve(path))});`;
}

/** An import of botreel gets the copy that is running, so the file works in any folder. */
const thisBotreel: Plugin = {
  name: 'this-botreel',
  setup(build) {
    build.onResolve({ filter: /^botreel$/ }, () => ({ path: builtFile('botreel.js').href, external: true }));
  },
};

function loaderOf(path: string): Loader {
  if (/\.json$/i.test(path)) return 'json';
  return /\.[cm]?ts$/i.test(path) ? 'ts' : 'js';
}

/** The names by which code finds its own file. */
function placeOf(path: string): Record<string, string> {
  const [file, folder] = [JSON.stringify(resolve(path)), JSON.stringify(dirname(resolve(path)))];
  return {
    __filename: file,
    __dirname: folder,
    'import.meta.filename': file,
    'import.meta.dirname': folder,
    'import.meta.url': JSON.stringify(pathToFileURL(path).href),
  };
}

/** Reads the user's imported files as the first one is read: in any encoding, and each knowing its own place. */
function ownFiles(): Plugin {
  const isOwn = (path: string): boolean => !/[/\\]node_modules[/\\]/.test(path);
  return {
    name: 'own-files',
    setup(build) {
      build.onLoad({ filter: /\.([cm]?[jt]s|json)$/i }, async ({ path }) => {
        if (!isOwn(path)) return undefined;
        const loader = loaderOf(path);
        try {
          const contents = sourceText(path);
          if (loader === 'json' || !/__dirname|__filename|import\.meta/.test(contents))
            return { contents, loader };
          const options = {
            loader,
            define: placeOf(path),
            sourcefile: path,
            sourcemap: 'inline',
            keepNames: true,
          } as const;
          return { contents: (await build.esbuild.transform(contents, options)).code, loader: 'js' };
        } catch (error) {
          return { errors: (error as Partial<BuildFailure>).errors ?? [{ text: messageOf(error) }] };
        }
      });
    },
  };
}

function optionsFor(path: string, format: Format): BuildOptions & { write: false; metafile: true } {
  const folder = dirname(resolve(path));
  return {
    // As text, so that no package.json or tsconfig.json nearby puts a CodinGame script into strict mode.
    stdin: {
      contents: sourceText(path),
      sourcefile: basename(path),
      resolveDir: folder,
      loader: loaderOf(path),
    },
    tsconfigRaw: {},
    absWorkingDir: folder,
    platform: 'node',
    target: 'node20',
    format,
    logLevel: 'silent',
    write: false,
    metafile: true,
  };
}

/** Whether the file is JavaScript that needs nothing but Node, and so can run exactly as it was written. */
async function isPlainScript(path: string): Promise<boolean> {
  if (loaderOf(path) !== 'js') return false;
  const { build } = await import('esbuild');
  const built = await build(optionsFor(path, 'cjs')).catch(() => undefined);
  if (!built) return false;
  const { inputs, outputs } = built.metafile;
  return (
    Object.values(inputs).every(({ format }) => format !== 'esm') &&
    Object.values(outputs).every(({ imports }) => imports.every((imported) => isBuiltin(imported.path)))
  );
}

/** Bundles a JavaScript or TypeScript file with what it imports, in the first of the formats that can hold it. */
export async function bundle(path: string, [format = 'esm', ...fallbacks]: Format[]): Promise<Bundle> {
  if (format === 'cjs' && (await isPlainScript(path)))
    return { code: sourceText(path), format, files: [resolve(path)] };
  const { build } = await import('esbuild');
  const built = await build({
    ...optionsFor(path, format),
    bundle: true,
    plugins: [...(format === 'esm' ? [thisBotreel] : []), ownFiles()],
    banner: { js: format === 'esm' ? requireFrom(path) : '' },
    define: placeOf(path),
    // A bot may read the name of a class, or reach a function through eval.
    keepNames: true,
    treeShaking: false,
    sourcemap: 'inline',
    sourceRoot: pathToFileURL(join(dirname(resolve(path)), '/')).href,
  }).catch((error: Partial<BuildFailure>) => {
    if (!error.errors) throw error;
    if (fallbacks.length > 0) return undefined;
    const lines = error.errors.map(({ location: at, text }) =>
      at ? `${at.file}:${at.line}:${at.column + 1}: ${text}` : text,
    );
    throw compileError(path, lines.join('\n'));
  });
  if (!built) return bundle(path, fallbacks);
  const imported = Object.keys(built.metafile.inputs)
    .filter((input) => !input.startsWith('<'))
    .map((input) => resolve(dirname(path), input));
  return {
    code: built.outputFiles[0]!.text,
    format,
    files: [...new Set([resolve(path), ...imported.sort()])],
  };
}
