/** Checks notes, as data, against their limits and their match. */

import { DRAWING_LIMITS } from '../../formats/drawing-lines.ts';
import { InputError } from '../../formats/errors.ts';
import { LIMITS } from '../../formats/limits.ts';
import { mergeNotes, type Notes, overlap, writtenNotes } from '../../formats/notes/model.ts';
import { type NoteProblem, parseFraming, parseNotes } from '../../formats/notes/read.ts';
import { rangeText } from '../../formats/notes/write.ts';
import type { Framing, Note, Point, Shape, Turns } from '../../formats/replay/model.ts';
import { quote } from '../../formats/text.ts';
import type { Recording } from '../game/game.ts';
import { pathOf, turnsOn } from './unit-path.ts';
import { viewpointProblem } from './viewpoint.ts';

type Check = NoteProblem | undefined;

function checkLength(text: string, what: string, limit: number): Check {
  if (text.length <= limit) return undefined;
  return { kind: 'too-long', message: `${what} may have at most ${limit} characters.` };
}

function checkCount(count: number, limit: number, message: string): Check {
  return count > limit ? { kind: 'too-many', message } : undefined;
}

function checkTurns({ start, end }: Recording, { from, to }: Turns): Check {
  if (from > to)
    return { kind: 'turns', message: `The turns ${from}-${to} run backwards. Give the earlier one first.` };
  const missing = [from, to].find((turn) => turn <= start || turn > end);
  if (missing === undefined) return undefined;
  const range = end > start ? `turns ${start + 1} to ${end}` : 'no turns';
  return { kind: 'turns', message: `There is no turn ${missing}: this replay has ${range}.` };
}

function checkUnit(recording: Recording, id: number, during: Turns): Check {
  const path = pathOf(recording, id);
  if (!path) return { kind: 'unit', message: `There is no unit ${id} in this replay.` };
  const { from, to } = turnsOn(path);
  if (overlap({ from, to }, during)) return undefined;
  const life = rangeText({ from: Math.max(from, recording.start + 1), to });
  const message = `There is no unit ${id} on turn ${rangeText(during)}. It is on the board on turn ${life}.`;
  return { kind: 'unit', message };
}

function checkPoint({ game, header, isContinuous }: Recording, { x, y }: Point): Check {
  const { width, height } = header.board;
  // Across an edge that wraps, an arrow or a camera counts on.
  const isWithin = (at: number, side: number): boolean =>
    game.wraps ? at >= -side && at < 2 * side : at >= -0.5 && at <= side - (isContinuous ? 0 : 0.5);
  if (isWithin(x, width) && isWithin(y, height)) return undefined;
  const message = `${x}, ${y} is off the board, which is ${width} by ${height} and counts from 0.`;
  return { kind: 'off-board', message };
}

export function checkShape(recording: Recording, shape: Shape): Check {
  return (
    checkPoint(recording, shape.at) ??
    (shape.kind === 'arrow' ? checkPoint(recording, shape.to) : undefined) ??
    (shape.kind === 'label' ? checkLength(shape.text, 'A label', DRAWING_LIMITS.labelLength) : undefined)
  );
}

function checkCamera(recording: Recording, camera: Framing, during: Turns): Check {
  if ('unit' in camera) return checkUnit(recording, camera.unit, during);
  const { x, y, width, height } = camera;
  return checkPoint(recording, { x: x + (width - 1) / 2, y: y + (height - 1) / 2 });
}

function checkViewpoint(recording: Recording, player: number | undefined): Check {
  const message = player === undefined ? undefined : viewpointProblem(recording, player);
  return message ? { kind: 'viewpoint', message } : undefined;
}

function checkNote(recording: Recording, note: Note, earlier: readonly Note[]): NoteProblem[] {
  const { from, title, text = '', shapes = [], marks = [], camera } = note;
  const { notesOnATurn, noteDrawings } = LIMITS;
  // The most notes meet on a turn where one of them starts.
  const meeting = earlier.filter(({ to }) => to >= from).length + 1;
  const about = (check: Check, part?: NoteProblem['part']): Check => check && { ...check, note, part };
  return [
    about(checkTurns(recording, note)),
    about(checkCount(earlier.length + 1, LIMITS.notes, `There may be at most ${LIMITS.notes} notes.`)),
    about(checkCount(meeting, notesOnATurn, `Turn ${from} would have more than ${notesOnATurn} notes.`)),
    about(checkLength(title, 'A heading', LIMITS.noteHeading)),
    about(checkLength(text, "A note's text", LIMITS.noteText), 'text'),
    about(checkViewpoint(recording, note.viewpoint), 'viewpoint'),
    camera && about(checkCamera(recording, camera, note), camera),
    ...marks.map((id) => about(checkUnit(recording, id, note), id)),
    ...shapes.map((shape) => about(checkShape(recording, shape), shape)),
    about(
      checkCount(
        shapes.length + marks.length,
        noteDrawings,
        `A note may have at most ${noteDrawings} drawings and marks.`,
      ),
    ),
  ].filter((problem) => problem !== undefined);
}

export function checkNotes(recording: Recording, { title = '', notes }: Notes): NoteProblem[] {
  const ofNotes = notes
    .slice(0, LIMITS.notes + 1)
    .flatMap((note, index) => checkNote(recording, note, notes.slice(0, index)));
  return [checkLength(title, 'The title', LIMITS.noteHeading) ?? [], ofNotes].flat();
}

/** Reads a notes file that must fit the match, or throws a `TextError`. */
export function readNotes(recording: Recording, text: string): Notes {
  return parseNotes(text, (notes) => checkNotes(recording, notes));
}

/** The match's notes once these are laid over its own. */
export function applyNotes(recording: Recording, notes: Notes): Notes {
  return mergeNotes(writtenNotes(recording.header), notes);
}

/** Reads the words of `--camera` and of the element's attribute. */
export function readCamera(recording: Recording, text: string): Framing {
  try {
    const camera = parseFraming(text);
    const problem = checkCamera(recording, camera, { from: recording.start, to: Infinity });
    if (problem) throw new InputError(problem.message);
    return camera;
  } catch (error) {
    if (error instanceof InputError)
      error.message = `The camera ${quote(text)}: ${error.message} Write "unit ID" or "X Y WIDTH HEIGHT".`;
    throw error;
  }
}
