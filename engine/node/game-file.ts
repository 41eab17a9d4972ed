import { pathToFileURL } from 'node:url';
import { InputError, messageOf } from '../../formats/errors.ts';
import { readBytes } from './files.ts';

/** Runs a user's module, which calls `defineGame` and `registerScene`. */
export async function loadGameFile(path: string): Promise<void> {
  readBytes(path);
  try {
    await import(/* @vite-ignore */ pathToFileURL(path).href);
  } catch (error) {
    throw new InputError(`Cannot load the game ${path}: ${messageOf(error)}`);
  }
}
