import type { Recording } from '../../engine/game/game.ts';
import { recordingOf } from '../../engine/replay/load.ts';
import { openAssets } from '../../engine/node/assets-folder.ts';
import { aboutFile, PendingFile } from '../../engine/node/files.ts';
import { importPipe, isPipe, STDIN } from '../../engine/node/import-pipe.ts';
import { type RecordHooks } from '../../engine/node/replay-files.ts';
import { openWith } from '../../engine/node/open-replay.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { warn } from './terminal.ts';

/** Saves any replay, from a file or a pipe, as a `.reel` file. */
export async function importTo(
  path: string,
  out: string,
  folder: string | undefined,
  hooks: RecordHooks = {},
): Promise<Recording> {
  const options = {
    ...hooks,
    assets: folder === undefined ? undefined : openAssets(folder),
    onWarning: warn,
  };
  const name = path === STDIN ? 'Standard input' : path;
  if (isPipe(path)) {
    new PendingFile(out).discard();
    return aboutFile(name, () => importPipe(path, out, options));
  }
  const file = new PendingFile(out);
  const recording = await openWith(path, recordingOf, options);
  file.commit(aboutFile(name, () => writeReplay(recording)));
  return recording;
}
