import { existsSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../formats/errors.ts';
import { errorCode, sleep } from './files.ts';

const LONGEST_STEP_MS = 500;
const POLL_MS = 20;

/** The files that this process has claimed, by their real paths. */
const held = new Set<string>();

function realPath(path: string): string {
  return join(realpathSync(dirname(path)), basename(path));
}

/** A killed process keeps its id until its parent collects it, which in a container may be never. Only Linux tells. */
function isZombie(pid: number): boolean {
  const status = `/proc/${pid}/status`;
  return existsSync(status) && /^State:\s*Z/m.test(readFileSync(status, 'utf8'));
}

/** Whether the process that claimed a file is still at work on it. */
export function isHeldBy(pid: number, path: string): boolean {
  try {
    // In a container, a new run may well get the id of the one that was killed.
    return pid === process.pid ? held.has(realPath(path)) : pid > 0 && process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** False if the file is there already. */
function create(path: string, content: string | Uint8Array): boolean {
  try {
    writeFileSync(path, content, { flag: 'wx' });
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    // On a full disk, the file is made and stays empty. One that could not even be opened may be another run's.
    if ((error as NodeJS.ErrnoException).syscall !== 'open') rmSync(path, { force: true });
    throw error;
  }
}

/** Waits while another process may be in the middle of a step. If this holds for long, it has died there. */
function waitWhile(isUnderWay: () => boolean): void {
  for (let waited = 0; waited < LONGEST_STEP_MS && isUnderWay(); waited += POLL_MS) sleep(POLL_MS);
}

/**
 * Creates a file for this process alone, and gives what ends the claim. If the file is there, `takeOver` removes it
 * if it is abandoned. If it does not, this gives nothing.
 */
export function claim(
  path: string,
  content: string | Uint8Array,
  takeOver: () => void,
): (() => void) | undefined {
  if (!create(path, content)) {
    const isEmpty = (): boolean => statSync(path, { throwIfNoEntry: false })?.size === 0;
    waitWhile(isEmpty);
    // Or two processes could both find it abandoned, and the second delete what the first has just made.
    const replacing = `${path}.replacing`;
    waitWhile(() => !create(replacing, ''));
    try {
      if (isEmpty()) rmSync(path);
      else if (existsSync(path)) takeOver();
      if (!create(path, content)) return undefined;
    } finally {
      rmSync(replacing, { force: true });
    }
  }
  const real = realPath(path);
  held.add(real);
  return () => held.delete(real);
}

/** Keeps a second run of a command out of the folder, and gives what lets it in again. A dead run's lock does not count. */
export function lockFolder(folder: string, command = 'arena'): () => void {
  const path = join(folder, `${command}.lock`);
  const release = claim(path, String(process.pid), () => {
    const pid = Number(readFileSync(path, 'utf8'));
    if (Number.isInteger(pid) && !isHeldBy(pid, path)) rmSync(path);
  });
  if (!release)
    throw new InputError(`Another ${command} is running in ${folder}. If none is, delete ${path}.`);
  return () => {
    release();
    rmSync(path, { force: true });
  };
}
