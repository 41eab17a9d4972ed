import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../formats/errors.ts';
import { errorCode } from '../files.ts';

const held = new Set<string>();

function isHeld(path: string): boolean {
  try {
    const pid = Number(readFileSync(path, 'utf8'));
    // In a container, a new run may well get the id of the one that was killed.
    if (pid === process.pid) return held.has(path);
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Keeps a second arena out of the folder, and gives what lets it in again. A dead run's lock does not count. */
export function lockFolder(folder: string): () => void {
  const path = join(folder, 'arena.lock');
  if (!isHeld(path)) rmSync(path, { force: true });
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx' });
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
    throw new InputError(`Another arena is running in ${folder}. If none is, delete ${path}.`);
  }
  held.add(path);
  return () => {
    held.delete(path);
    rmSync(path, { force: true });
  };
}
