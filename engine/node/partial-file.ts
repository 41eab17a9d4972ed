import { closeSync, existsSync, fstatSync, openSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { InputError } from '../../formats/errors.ts';
import { ReplayDecoder } from '../../formats/replay/read.ts';
import { readBytes } from './files.ts';
import { isHeldBy } from './lock.ts';

export const PARTIAL = '.partial';

/** Polling also works in folders that are mounted from elsewhere. */
const POLL_MS = 80;

/** What a `.partial` file holds so far, or nothing if it is no unzipped replay. */
export function readPartial(path: string): ReplayDecoder | undefined {
  try {
    const decoder = new ReplayDecoder();
    decoder.push(readBytes(path));
    return decoder;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Whether a match is being recorded into the file. */
export function isBeingWritten(path: string): boolean {
  return isHeldBy(readPartial(path)?.progress?.pid ?? 0, path);
}

/** A file that does not name its writer may grow at any time. */
function mayGrow(path: string, { result, progress }: ReplayDecoder): boolean {
  return !result && (!progress || isHeldBy(progress.pid, path));
}

/** The file that has the match now: `F.partial` while it is played, and `F` afterwards. Either name finds both. */
export function currentFile(path: string): string {
  if (path.endsWith(PARTIAL)) {
    const finished = path.slice(0, -PARTIAL.length);
    return !existsSync(path) && existsSync(finished) ? finished : path;
  }
  const partial = path + PARTIAL;
  return existsSync(partial) && (!existsSync(path) || isBeingWritten(partial)) ? partial : path;
}

export function isGrowing(path: string): boolean {
  const decoder = path.endsWith(PARTIAL) ? readPartial(path) : undefined;
  return decoder !== undefined && mayGrow(path, decoder);
}

/** The bytes of a `.partial` file as they are written, until its match ends or its writer is gone. */
export async function* followFile(path: string, signal: AbortSignal): AsyncGenerator<Uint8Array, void> {
  // While it is open, its last records can be read even after it is removed.
  const fd = openSync(path, 'r');
  const decoder = new ReplayDecoder();
  try {
    for (let isLast = false; !isLast && !decoder.result; await delay(POLL_MS, undefined, { signal })) {
      isLast = fstatSync(fd).nlink === 0 || !mayGrow(path, decoder);
      const piece = readFileSync(fd);
      if (piece.length > 0) yield piece;
      decoder.push(piece);
    }
  } finally {
    closeSync(fd);
  }
}
