import type { Recording } from '../../../engine/game.ts';
import { firstPosition, lastPosition, recordingOf } from '../../../engine/replay/boards.ts';
import { findHighlights, type Highlight } from '../../../engine/replay/highlights.ts';
import { checkedTurn } from '../../../engine/replay/inputs.ts';
import { InputError } from '../../../formats/errors.ts';
import type { Caption, Replay } from '../../../formats/replay/model.ts';
import { plural, quote } from '../../../formats/text.ts';
import { overlaid, readTurns } from '../../passages.ts';
import type { ExportOptions } from './options.ts';

/** A run of turns, both ends included. A highlight also has a title and a focus. */
export type Passage = Pick<Highlight, 'from' | 'to'> & Partial<Highlight>;

/** What an export shows. */
export interface Selection {
  /** With the user's title and captions. */
  recording: Recording;
  /** At least one, in order. */
  passages: Passage[];
}

/** The part of a range that the replay has. */
function within(replay: Replay, from: number, to: number): Passage {
  if (from > to) throw new InputError(`The turns ${from}-${to} run backwards. Give the earlier one first.`);
  const passage = { from: Math.max(from, firstPosition(replay) + 1), to: Math.min(to, lastPosition(replay)) };
  if (passage.from > passage.to) checkedTurn(replay, from > lastPosition(replay) ? from : to);
  return passage;
}

function rangeIn(replay: Replay, text: string, warn: ExportOptions['onWarning']): Passage {
  const range = readTurns(text);
  if (!range) throw new InputError(`Give the turns as A-B, such as 10-30, not ${quote(text)}.`);
  const { from, to } = range;
  const passage = within(replay, from, to);
  if (Number.isFinite(to) && to > passage.to) warn?.(`The replay ends with turn ${passage.to}.`);
  return passage;
}

function annotated(replay: Replay, { title, captions }: ExportOptions): Replay {
  const own = captions?.map((caption) => ({ ...caption, ...within(replay, caption.from, caption.to) }));
  const header = {
    ...replay.header,
    ...(title !== undefined && { title }),
    ...(own && { captions: overlaid(replay.header.captions ?? [], own) }),
  };
  return { header, turns: replay.turns, result: replay.result };
}

function warnOfUnseenCaptions(shown: Passage, { captions = [], onWarning }: ExportOptions): void {
  for (const { from, to, title } of captions) {
    if (from <= shown.to && to >= shown.from) continue;
    onWarning?.(
      `The caption ${quote(title)} lies outside turns ${shown.from}-${shown.to}, and is not shown.`,
    );
  }
}

function passagesIn(recording: Recording, options: ExportOptions): Passage[] {
  const { turns, highlights, onWarning } = options;
  if (turns !== undefined) {
    const range = rangeIn(recording, turns, onWarning);
    warnOfUnseenCaptions(range, options);
    return [range];
  }
  if (highlights === undefined) return [{ from: firstPosition(recording) + 1, to: lastPosition(recording) }];
  const found = findHighlights(recording, highlights);
  if (found.length === 0) throw new InputError('This replay has no turns, and so no highlights.');
  if (found.length < highlights) onWarning?.(`This replay has only ${plural(found.length, 'highlight')}.`);
  return found;
}

export function select(replay: Replay, options: ExportOptions): Selection {
  const recording = recordingOf(annotated(replay, options));
  return { recording, passages: passagesIn(recording, options) };
}

export function highlightsOf({ passages }: Selection): Caption[] {
  return passages.flatMap(({ from, to, title }) => (title ? [{ from, to, title }] : []));
}

/** The highlights' titles, where the replay's captions leave room for them, and those captions. */
export function captionsOf(selection: Selection): Caption[] {
  return overlaid(highlightsOf(selection), selection.recording.header.captions ?? []);
}
