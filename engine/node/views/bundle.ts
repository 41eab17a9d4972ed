// Makes one script of a checkout's `config.js` and all that it imports.

import { readFileSync, realpathSync } from 'node:fs';
import { dirname, extname, join, relative, resolve, sep } from 'node:path';
import { build, type BuildFailure, type Plugin } from 'esbuild';
import { InputError } from '../../../formats/errors.ts';
import { isFile } from '../files.ts';

/** The body of a function of `module`, `importSdk(path)` and `enter(file)`, which each file calls as it starts. */
export interface ViewBundle {
  code: string;
  sourceMap: string;
  /** The folder that the source map's paths start from. */
  folder: string;
  /** `config.js` is the first. */
  files: string[];
}

/** The SDK puts these folders beside a game's own. */
const SDK_PATH = /^(core|[\w-]+-module)\//;

/** Where the source of a compiled file may lie, as pairs of a compiled folder and its source folder. */
function mirrors(view: string): [compiled: string, source: string][] {
  return [
    [view, view],
    [join(view, 'graphics'), join(view, 'ts')],
    [view, join(view, '..', 'ts')],
  ];
}

function findSource(view: string, compiled: string): string | undefined {
  const places = mirrors(view).flatMap(([from, to]) =>
    compiled.startsWith(from + sep) ? to + compiled.slice(from.length) : [],
  );
  return places.flatMap((path) => [path, `${path}.js`, `${path.replace(/\.js$/, '')}.ts`]).find(isFile);
}

/** Resolves imports as if each source had been compiled into its place. */
function checkoutPlugin(view: string, files: string[]): Plugin {
  const compiledPaths = new Map<string, string>();
  return {
    name: 'checkout',
    setup(bundler) {
      bundler.onResolve({ filter: /^pixi\.js(-legacy)?$/ }, () => ({ path: 'pixi.js', namespace: 'sdk' }));
      bundler.onResolve({ filter: /^\./ }, ({ path, importer }) => {
        const compiled = resolve(dirname(compiledPaths.get(importer) ?? importer), path);
        const source = findSource(view, compiled);
        const inView = relative(view, compiled).replaceAll(sep, '/').replace(/\.js$/, '');
        if (!source) return SDK_PATH.test(inView) ? { path: inView, namespace: 'sdk' } : undefined;
        compiledPaths.set(source, compiled);
        return { path: source };
      });
      bundler.onLoad({ filter: /./, namespace: 'sdk' }, ({ path }) => ({
        contents: `module.exports = importSdk(${JSON.stringify(path)});`,
      }));
      bundler.onLoad({ filter: /\.[jt]s$/ }, ({ path }) => ({
        contents: `enter(${files.push(path) - 1});${readFileSync(path, 'utf8')}`,
        loader: extname(path) === '.ts' ? 'ts' : 'js',
      }));
    },
  };
}

export async function bundleView(given: string): Promise<ViewBundle> {
  const folder = realpathSync(given);
  const config = join(folder, 'config.js');
  if (!isFile(config))
    throw new InputError(
      `There is no view to run: ${config} is missing. Give the game's checkout as --assets.`,
    );
  const files: string[] = [];
  const { outputFiles } = await build({
    entryPoints: [config],
    absWorkingDir: folder,
    outfile: 'bundle.js',
    write: false,
    bundle: true,
    format: 'cjs',
    sourcemap: 'external',
    sourcesContent: false,
    keepNames: true,
    logLevel: 'silent',
    // Games declare fields that they set elsewhere, and their own settings may name packages that are not installed.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    plugins: [checkoutPlugin(folder, files)],
  }).catch((error: unknown) => {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    const place = first.location ? `${resolve(folder, first.location.file)}:${first.location.line}` : config;
    throw new InputError(`The view module ${place} cannot be loaded: ${first.text}`);
  });
  const textOf = (extension: string): string =>
    outputFiles.find(({ path }) => path.endsWith(extension))!.text;
  return { code: textOf('.js'), sourceMap: textOf('.map'), folder, files };
}
