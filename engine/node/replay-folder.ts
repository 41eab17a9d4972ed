import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { constants, gunzipSync } from 'node:zlib';
import { startsLikeCodinGameReplay } from '../../formats/codingame/replay-file.ts';
import { decodeStart } from '../../formats/decode-text.ts';
import { KIB } from '../../formats/limits.ts';
import { fileError } from './files.ts';
import { currentFile } from './partial-file.ts';

/** Deep enough for an arena's folders, and quick even in a home folder. */
const FOLDER_DEPTH = 2;

export function isFolder(path: string): boolean {
  try {
    return statSync(currentFile(path)).isDirectory();
  } catch (error) {
    throw fileError('read', path, error);
  }
}

function startOf(path: string): Buffer {
  const start = Buffer.alloc(16 * KIB);
  const file = openSync(path, 'r');
  try {
    const bytes = start.subarray(0, readSync(file, start));
    return /\.gz$/i.test(path) ? gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH }) : bytes;
  } finally {
    closeSync(file);
  }
}

/** Most JSON and JavaScript files are no replays, and must be neither listed nor served. */
function isReplay(path: string): boolean {
  if (/\.reel(\.partial|\.gz)?$/i.test(path)) return true;
  if (!/\.(json|js|txt)(\.gz)?$/i.test(path)) return false;
  try {
    return startsLikeCodinGameReplay(decodeStart(startOf(path)));
  } catch {
    return false;
  }
}

/** Links are not followed, since they could lead out of the folder. */
function listFiles(folder: string, fits: (path: string) => boolean, depth: number): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const { name } = entry;
    if (name.startsWith('.') || name === 'node_modules') return [];
    if (entry.isFile()) return fits(join(folder, name)) ? [name] : [];
    if (!entry.isDirectory() || depth === 0) return [];
    try {
      return listFiles(join(folder, name), fits, depth - 1).map((inner) => `${name}/${inner}`);
    } catch {
      return [];
    }
  });
}

/** The paths of the files that fit, in a folder and below it, from that folder. */
export function filesIn(folder: string, fits: (path: string) => boolean): string[] {
  try {
    return listFiles(folder, fits, FOLDER_DEPTH).sort(new Intl.Collator('en', { numeric: true }).compare);
  } catch (error) {
    throw fileError('read', folder, error);
  }
}

export function replaysIn(folder: string): string[] {
  return filesIn(folder, isReplay);
}
