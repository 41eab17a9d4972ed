import type { Recording } from '../../engine/game/game.ts';
import { openRecording } from '../../engine/replay/load.ts';
import { importOptions } from '../../engine/node/assets-folder.ts';
import { aboutFile } from '../../engine/node/files.ts';
import { importPipe, isPipe, STDIN } from '../../engine/node/import-pipe.ts';
import { checkWritable } from '../../engine/node/output.ts';
import { type RecordOptions, saveReplay } from '../../engine/node/replay-files.ts';
import { openWith } from '../../engine/node/open-replay.ts';
import { warn } from './terminal.ts';

export interface PictureFlags {
  assets?: string;
  runView?: boolean;
}

export const ASSETS = [
  '--assets <dir>',
  "the folder of a drawn replay's images, or a CodinGame game's checkout",
] as const;
export const RUN_VIEW = [
  '--run-view',
  'run the view modules in that checkout, and record what they draw',
] as const;

/** Saves any replay, from a file or a pipe, as a `.reel` file. */
export async function importTo(
  path: string,
  out: string,
  { assets, runView }: PictureFlags,
  recordOptions: RecordOptions = {},
): Promise<{ path: string; recording: Recording }> {
  const options = {
    ...recordOptions,
    ...importOptions({ assets, runView, onWarning: warn }),
  };
  checkWritable(out, null);
  if (isPipe(path))
    return aboutFile(path === STDIN ? 'Standard input' : path, () => importPipe(path, out, options));
  const recording = await openWith(path, openRecording, options);
  saveReplay(out, recording, { ...options, input: path });
  return { path: out, recording };
}
