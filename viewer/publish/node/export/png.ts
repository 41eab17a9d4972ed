import { writeFile } from 'node:fs/promises';
import { turnOf } from '../../../../engine/replay/position.ts';
import { overlap } from '../../../../formats/notes/model.ts';
import { isClip } from '../../../player/standings.ts';
import { type Cue, FrameRenderer } from './frame-renderer.ts';
import { type ExportOptions, MAX_SIDE } from './options.ts';
import type { Selection } from './selection.ts';

const DEFAULT_WIDTH = 1080;

export async function writePng(selection: Selection, path: string, options: ExportOptions): Promise<void> {
  const { recording } = selection;
  const position = options.turn ?? selection.passages.at(-1)!.to;
  // It refuses a position that the replay does not have.
  recording.boardAt(position);
  const turn = turnOf(position);
  const moment = { from: turn, to: turn };
  const notes = recording.header.captions?.filter((note) => overlap(note, moment)) ?? [];
  const hasWords =
    (options.title ?? options.notes ?? options.captions?.length) || notes.some(({ text }) => text);
  const renderer = await FrameRenderer.open(
    { ...selection, passages: [moment] },
    {
      ...options,
      width: options.width ?? DEFAULT_WIDTH,
      maxHeight: MAX_SIDE.still,
      scoreboard: options.scoreboard ?? Boolean(hasWords),
      isStill: true,
    },
  );
  try {
    const isOver =
      options.turn === undefined && turn === recording.end && recording.result && !isClip(recording);
    const isFresh = position < turn && notes.some(({ from }) => from === turn);
    const cue: Cue = { position, turn, isFresh, camera: renderer.storyOn(turn).camera, page: 0 };
    if (isOver && notes.length === 0) cue.card = 'result';
    if (options.notes !== undefined && notes.length === 0) options.onWarning?.(`Turn ${turn} has no note.`);
    if (renderer.hasScoreboard && renderer.pagesOn(turn).length > 1)
      options.onWarning?.(`The text of turn ${turn} does not fit, and its end is left out. Raise --height.`);
    const picture = renderer.hasScoreboard ? renderer.draw(cue) : renderer.drawBoard(cue);
    await writeFile(path, await picture.encode('png'));
  } finally {
    renderer.close();
  }
}
