import { dirname, resolve } from 'node:path';
import type { BuildOptions } from 'esbuild';
import { InputError, messageOf } from '../../../formats/errors.ts';
import { BUILT } from './built-viewer.ts';

export interface GameParts {
  withBots?: boolean;
  /** A review knows the best moves, so it goes only where the debugger is asked for. */
  withReview?: boolean;
}

/** A user's game with all that it imports, as one module for a browser. By default it has only its rules and its look. */
export async function bundleGame(path: string, { withBots, withReview }: GameParts = {}): Promise<string> {
  const { build } = await import('esbuild');
  const bundle = (options: BuildOptions): Promise<string> =>
    build({ ...options, bundle: true, format: 'esm', write: false, logLevel: 'silent' }).then(
      ({ outputFiles }) => outputFiles![0]!.text,
      (error: unknown) => {
        throw new InputError(`Cannot prepare the game ${path} for the browser: ${messageOf(error)}`);
      },
    );
  const whole = await bundle({ entryPoints: [path], external: ['botreel'], target: 'es2023' });
  const contents = withBots
    ? whole
    : (await import('./strip-bots.ts')).stripBots(whole, withReview ? ['bots'] : ['bots', 'review']);
  if (contents === undefined) {
    throw new InputError(
      `The built-in bots of ${path} cannot be left out, and anyone could read them in the page. Write them as the samples do: under "bots" in the object that defineGame gets, outside any function, and with nothing else calling them. To publish them, add --with-bots.`,
    );
  }
  const stdin = { contents, resolveDir: dirname(resolve(path)) };
  return bundle({ stdin, alias: { botreel: BUILT.library }, minify: true });
}
