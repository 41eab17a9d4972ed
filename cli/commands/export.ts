import { type ExportOptions, exportReplay } from '../../entries/node.ts';
import type { Caption } from '../../formats/replay/model.ts';
import { openAndWarn } from '../support/open.ts';
import { progressBar } from '../support/progress.ts';
import { tell, warn } from '../support/terminal.ts';
import { readNotesFile } from '../support/notes-file.ts';

export interface ExportFlags extends ExportOptions {
  out: string;
  caption?: Caption[];
  /** The file's path. */
  notes?: string;
}

export async function exportFile(path: string, flags: ExportFlags): Promise<void> {
  const { out, caption: captions, ...options } = flags;
  const replay = await openAndWarn(path);
  const notes = flags.notes === undefined ? undefined : readNotesFile(flags.notes, replay);
  const bar = await progressBar('{bar} {value}/{total} frames, {eta_formatted} left');
  await exportReplay(replay, out, {
    ...options,
    input: path,
    captions,
    notes,
    onWarning: warn,
    onProgress: ({ frame, total }) => (frame === 1 ? bar?.start(total, frame) : bar?.update(frame)),
  }).finally(() => bar?.stop());
  tell(`Saved ${out}.`);
}
