import { InputError, messageOf } from '../../../formats/errors.ts';
import { BUILT } from './built-viewer.ts';

/** A user's game with all that it imports, as one module for a browser. */
export async function bundleGame(path: string): Promise<string> {
  const { build } = await import('esbuild');
  try {
    const { outputFiles } = await build({
      entryPoints: [path],
      alias: { botreel: BUILT.library },
      bundle: true,
      format: 'esm',
      minify: true,
      write: false,
      logLevel: 'silent',
    });
    return outputFiles[0]!.text;
  } catch (error) {
    throw new InputError(`Cannot prepare the game ${path} for the browser: ${messageOf(error)}`);
  }
}
