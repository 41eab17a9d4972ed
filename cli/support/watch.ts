import { basename } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { FileStamps } from '../../engine/node/file-stamps.ts';
import { isFile } from '../../engine/node/files.ts';
import { currentFile } from '../../engine/node/partial-file.ts';
import type { ReplaySource } from '../../viewer/app/node/server.ts';
import { sourceOf } from './replay-source.ts';

/** Polling also sees editors that save by renaming, and folders that are mounted from elsewhere. */
const POLL_MS = 100;

/** Waits until one of the files differs from its stamp, and all have come to rest. */
export async function nextSave(read: FileStamps): Promise<void> {
  while (!read.changed) await delay(POLL_MS);
  // An editor may write a file in several steps.
  for (let seen: FileStamps | undefined; !seen || seen.changed; await delay(POLL_MS))
    seen = new FileStamps(read.files);
}

/** A replay that has no file until a match is played. Until then, the page shows the problem under `name`. */
export function awaitedReplay(name: string, path: () => string | undefined): ReplaySource {
  const absent: ReplaySource = {
    catalog: () => ({ isFolder: false, names: [basename(name)] }),
    read: () => undefined,
  };
  const source = (): ReplaySource => {
    const saved = path();
    return saved !== undefined && isFile(currentFile(saved)) ? sourceOf([saved]) : absent;
  };
  return {
    catalog: () => source().catalog(),
    read: (replay) => source().read(replay),
    follow: (replay, signal) => source().follow?.(replay, signal),
  };
}
