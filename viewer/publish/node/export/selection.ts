import type { Moment, Recording } from '../../../../engine/game/game.ts';
import { finale, findHighlights } from '../../../../engine/analysis/highlights.ts';
import { cameraFor, notesFor } from '../../../../engine/replay/notes.ts';
import { checkedTurn, createRecording } from '../../../../engine/replay/recording.ts';
import { InputError } from '../../../../formats/errors.ts';
import { rangeText } from '../../../../formats/notes/write.ts';
import type { Note } from '../../../../formats/replay/model.ts';
import { plural, quote } from '../../../../formats/text.ts';
import { merged, overlaid, overlap, readTurns, type Turns } from '../../../story/passages.ts';
import type { Defaults } from '../../../story/story.ts';
import type { ExportOptions } from './options.ts';

/** What an export shows. */
export interface Selection {
  /** With the user's title, notes and captions. */
  recording: Recording;
  /** At least one, in order. */
  passages: Turns[];
  /** The passages, if they are highlights. */
  highlights: Moment[];
  defaults: Defaults;
  /** A reel has a title card, and ends with the result even if its passages stop short of it. */
  isReel: boolean;
}

/** The part of a range that the replay has. */
function within(replay: Recording, from: number, to: number): Turns {
  if (from > to) throw new InputError(`The turns ${from}-${to} run backwards. Give the earlier one first.`);
  const passage = { from: Math.max(from, replay.start + 1), to: Math.min(to, replay.end) };
  if (passage.from > passage.to) checkedTurn(replay, from > replay.end ? from : to);
  return passage;
}

function rangesIn(replay: Recording, text: string, warn: ExportOptions['onWarning']): Turns[] {
  const ranges = readTurns(text);
  if (!ranges)
    throw new InputError(`Give the turns as A-B, such as 10-30 or 20-22,84-86, not ${quote(text)}.`);
  const passages = merged(ranges.map(({ from, to }) => within(replay, from, to)));
  if (ranges.some(({ to }) => Number.isFinite(to) && to > replay.end))
    warn?.(`The replay ends with turn ${replay.end}.`);
  return passages;
}

function highlightsIn(recording: Recording, { highlights, onWarning }: ExportOptions): Moment[] {
  if (highlights === undefined) return [];
  const found = findHighlights(recording, highlights);
  if (recording.turns.length === 0) throw new InputError('This replay has no turns, and so no highlights.');
  if (found.length === 0) {
    onWarning?.('Nothing in this replay stands out, so its last turn is shown.');
    return [finale(recording)];
  }
  if (found.length < highlights) onWarning?.(`This replay has only ${plural(found.length, 'highlight')}.`);
  return found;
}

function warnOfUnseen(notes: readonly Note[], shown: readonly Turns[], { onWarning }: ExportOptions): void {
  for (const note of notes.filter((each) => !shown.some((passage) => overlap(passage, each)))) {
    const name = `${note.text === undefined ? 'caption' : 'note'} ${quote(note.title || rangeText(note))}`;
    onWarning?.(`The ${name} lies outside turns ${shown.map(rangeText).join(',')}, and is not shown.`);
  }
}

/** `keepsAll` is true for a format that holds the turns between highlights too. */
export function select(plain: Recording, options: ExportOptions, keepsAll: boolean): Selection {
  const { turns, camera, ids, coordinates } = options;
  const written = options.notes === undefined ? undefined : notesFor(plain, options.notes);
  if (written?.notes.length === 0 && !written.title) options.onWarning?.('The notes file has no notes.');
  const title = options.title ?? written?.title;
  const captions = options.captions?.map(({ from, to, title }) => ({ ...within(plain, from, to), title }));
  const own = [...(written?.notes ?? []), ...(captions ?? [])];
  const header = {
    ...plain.header,
    ...(title !== undefined && { title }),
    ...(own.length > 0 && { captions: overlaid(plain.header.captions ?? [], own) }),
  };
  const recording = createRecording(plain.game, { ...plain, header });
  const highlights = highlightsIn(recording, options);
  let passages: Turns[] = highlights;
  if (turns !== undefined) passages = rangesIn(recording, turns, options.onWarning);
  else if (highlights.length === 0) passages = [{ from: recording.start + 1, to: recording.end }];
  if (!keepsAll || highlights.length === 0) warnOfUnseen(own, passages, options);
  return {
    recording,
    passages,
    highlights,
    defaults: { camera: camera === undefined ? undefined : cameraFor(plain, camera), ids, coordinates },
    isReel: highlights.length > 0 || (passages.length > 1 && title !== undefined),
  };
}
