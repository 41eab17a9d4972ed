import { dirname, join } from 'node:path';
import type { Replay } from '../../formats/replay/model.ts';
import type { ImportOptions } from '../games/drawn/image-list.ts';
import type { Recording } from '../game/game.ts';
import { loadReplay, openRecording } from '../replay/load.ts';
import { aboutFile, readBytes } from './files.ts';

/** Reads a replay from disk, ours or CodinGame's. What `open` finds wrong with it is told of the file. */
export async function openWith<T>(
  path: string,
  open: (replay: Replay) => Promise<T>,
  options?: ImportOptions,
): Promise<T> {
  const bytes = readBytes(path);
  const readLinked = (name: string): Uint8Array => readBytes(join(dirname(path), name));
  return aboutFile(path, async () => open(await loadReplay(bytes, { readLinked, ...options })));
}

/** Reads a replay from disk, ours or CodinGame's, and checks that its events can have happened. */
export function openReplay(path: string): Promise<Recording> {
  return openWith(path, openRecording);
}
