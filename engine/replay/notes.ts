import { InputError } from '../../formats/errors.ts';
import { type NoteChecks, type Notes, readFraming, readNotes } from '../../formats/notes/read.ts';
import { rangeText } from '../../formats/notes/write.ts';
import type { Framing } from '../../formats/replay/model.ts';
import { quote } from '../../formats/text.ts';
import type { Recording } from '../game/game.ts';
import { checkedTurn } from './recording.ts';
import { pathOf, turnsOn } from './unit-path.ts';

export function noteChecks(recording: Recording): NoteChecks {
  const { width, height } = recording.header.board;
  // Across an edge that wraps, an arrow or a camera counts on.
  const isWithin = (at: number, side: number): boolean =>
    recording.game.wraps
      ? at >= -side && at < 2 * side
      : at >= -0.5 && at <= side - (recording.isContinuous ? 0 : 0.5);
  return {
    turns({ from, to }) {
      if (from > to)
        throw new InputError(`The turns ${from}-${to} run backwards. Give the earlier one first.`);
      checkedTurn(recording, from);
      checkedTurn(recording, to);
    },
    unit(id, during) {
      const path = pathOf(recording, id);
      if (!path) throw new InputError(`There is no unit ${id} in this replay.`);
      const life = turnsOn(path);
      if (during.to < life.from || during.from > life.to) {
        throw new InputError(
          `There is no unit ${id} on turn ${rangeText(during)}. It is on the board on turn ${rangeText({ ...life, from: Math.max(life.from, recording.start + 1) })}.`,
        );
      }
    },
    point({ x, y }) {
      if (!isWithin(x, width) || !isWithin(y, height))
        throw new InputError(
          `${x}, ${y} is off the board, which is ${width} by ${height} and counts from 0.`,
        );
    },
  };
}

/** Reads a notes file, and checks it against the match. */
export function notesFor(recording: Recording, text: string): Notes {
  return readNotes(text, noteChecks(recording));
}

/** Reads the words of `--camera` and of the element's attribute. */
export function cameraFor(recording: Recording, text: string): Framing {
  try {
    return readFraming(text, noteChecks(recording), { from: recording.start, to: Infinity, title: '' });
  } catch (error) {
    if (error instanceof InputError)
      error.message = `The camera ${quote(text)}: ${error.message} Write "unit ID" or "X Y WIDTH HEIGHT".`;
    throw error;
  }
}
