import { readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../formats/errors.ts';
import { errorCode } from '../files.ts';

const LOCK = 'arena.lock';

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

function take(path: string): boolean {
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
}

function takeOver(path: string): boolean {
  if (isHeld(path)) return false;
  rmSync(path, { force: true });
  return take(path);
}

/** Keeps a second arena out of the folder, and gives what lets it in again. A dead run's lock does not count. */
export function lockFolder(folder: string): () => void {
  const path = join(realpathSync(folder), LOCK);
  if (!take(path) && !takeOver(path))
    throw new InputError(`Another arena is running in ${folder}. If none is, delete ${join(folder, LOCK)}.`);
  held.add(path);
  return () => {
    held.delete(path);
    rmSync(path, { force: true });
  };
}
