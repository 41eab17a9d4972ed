import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { constants, gunzipSync } from 'node:zlib';
import { startsLikeCodinGameReplay } from '../../formats/codingame/replay-file.ts';
import { decodeStart } from '../../formats/decode-text.ts';
import { KIB } from '../../formats/limits.ts';
import { compareNames, readStart, tryTo } from './files.ts';
import { currentFile } from './partial-file.ts';

/** Deep enough for an arena's folders, and quick even in a home folder. */
const FOLDER_DEPTH = 2;

export function isFolder(path: string): boolean {
  return tryTo('read', path, () => statSync(currentFile(path)).isDirectory());
}

/** Most JSON and JavaScript files are no replays, and must be neither listed nor served. */
function isReplay(path: string): boolean {
  if (/\.reel(\.partial|\.gz)?$/i.test(path)) return true;
  if (!/\.(json|js|txt)(\.gz)?$/i.test(path)) return false;
  try {
    const start = readStart(path, 16 * KIB);
    const bytes = /\.gz$/i.test(path) ? gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }) : start;
    return startsLikeCodinGameReplay(decodeStart(bytes));
  } catch {
    return false;
  }
}

/** Links are not followed, since they could lead out of the folder. */
function walk(folder: string, fits: (path: string) => boolean, depth: number): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const { name } = entry;
    if (name.startsWith('.') || name === 'node_modules') return [];
    if (entry.isFile()) return fits(join(folder, name)) ? [name] : [];
    if (!entry.isDirectory() || depth === 0) return [];
    try {
      return walk(join(folder, name), fits, depth - 1).map((inner) => `${name}/${inner}`);
    } catch {
      return [];
    }
  });
}

/** The paths of the files that fit, in a folder and below it, from that folder. */
export function listFiles(folder: string, fits: (path: string) => boolean, depth = FOLDER_DEPTH): string[] {
  return tryTo('read', folder, () => walk(folder, fits, depth)).sort(compareNames);
}

export function listReplays(folder: string): string[] {
  return listFiles(folder, isReplay);
}
