/** Joins two editions of the same notes, so that no word that either has added is lost. */

import { inOrder, type Notes } from '../../../formats/notes/model.ts';
import { cleanLine } from '../../../formats/notes/read.ts';
import { writeNote } from '../../../formats/notes/write.ts';
import type { Note } from '../../../formats/replay/model.ts';

/** Notes have no ids, so one is known again by the first of these that is still the same. */
const LIKENESSES: ((note: Note) => string | number)[] = [
  writeNote,
  ({ text = '' }) => cleanLine(text),
  ({ title }) => cleanLine(title),
  ({ from }) => from,
];

/** What has become of each note. One that was deleted has no entry. */
export function traceNotes(before: readonly Note[], after: readonly Note[]): Map<Note, Note> {
  const traced = new Map<Note, Note>();
  const free = new Set(after);
  for (const likenessOf of LIKENESSES) {
    const likenesses = new Map([...free].map((note) => [note, likenessOf(note)]));
    for (const note of before) {
      const likeness = !traced.has(note) && likenessOf(note);
      const found = likeness && [...free].find((other) => likenesses.get(other) === likeness);
      if (found && free.delete(found)) traced.set(note, found);
    }
  }
  return traced;
}

function isSame(a: Note, b: Note): boolean {
  return writeNote(a) === writeNote(b);
}

/** Undefined if both have changed one field, each in its own way. */
function joinNote(base: Note, ours: Note, theirs: Note): Note | undefined {
  const joined = { ...ours };
  for (const field of Object.keys({ ...base, ...ours, ...theirs }) as (keyof Note)[]) {
    const [was, our, their] = [base, ours, theirs].map((note) =>
      writeNote({ from: 0, to: 0, title: '', [field]: note[field] }),
    );
    if (their === was || their === our) continue;
    if (our !== was) return undefined;
    Object.assign(joined, { [field]: theirs[field] });
  }
  return joined.from <= joined.to ? joined : undefined;
}

/**
 * Makes the changes from `base` to `ours` in `theirs`. A note that one side has deleted stays if the other has
 * changed it. Where both have changed the same thing, theirs stands, and ours is among the `conflicts`; a title is
 * there as the heading of a note on `firstTurn`.
 */
export function joinEditions(
  base: Notes,
  ours: Notes,
  theirs: Notes,
  firstTurn: number,
): { joined: Notes; conflicts: Note[] } {
  const [toOurs, toTheirs] = [traceNotes(base.notes, ours.notes), traceNotes(base.notes, theirs.notes)];
  const outcomes = new Map(theirs.notes.map((note) => [note, note]));
  const conflicts: Note[] = [];
  for (const was of base.notes) {
    const [our, their] = [toOurs.get(was), toTheirs.get(was)];
    if (our && their) {
      const joined = joinNote(was, our, their);
      if (joined) outcomes.set(their, joined);
      else conflicts.push(our);
    } else if (their && isSame(was, their)) outcomes.delete(their);
    else if (our && !isSame(was, our)) outcomes.set(our, our);
  }
  const [oursKnown, theirsKnown] = [new Set(toOurs.values()), new Set(toTheirs.values())];
  const theirsNew = new Set(theirs.notes.filter((note) => !theirsKnown.has(note)).map(writeNote));
  const added = ours.notes.filter((note) => !oursKnown.has(note) && !theirsNew.has(writeNote(note)));

  const [was, our, their] = [base, ours, theirs].map(({ title = '' }) => cleanLine(title));
  const keepsOurs = their === was || their === our || (!their && our !== was);
  if (!keepsOurs && our && our !== was) conflicts.push({ from: firstTurn, to: firstTurn, title: our });
  const notes = inOrder([...outcomes.values(), ...added]);
  return { joined: { title: keepsOurs ? ours.title : theirs.title, notes }, conflicts };
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

function countWords(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of wordsOf(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** The lines of `ours` with words that it has added to `base`, and that `theirs` lacks. */
export function lostLines(base: string, ours: string, theirs: string): string[] {
  const [was, our, their] = [countWords(base), countWords(ours), countWords(theirs)];
  const isLost = (word: string): boolean =>
    our.get(word)! > Math.max(was.get(word) ?? 0, their.get(word) ?? 0);
  const lines = ours.split('\n').filter((line) => wordsOf(line).some(isLost));
  const standing = new Set(theirs.split(/\r?\n/));
  return lines.filter((line) => !standing.has(line));
}

/**
 * The base for joining `ours` with a copy that was taken at some time between `base` and `ours`. A note of the copy
 * that ours has only added to belongs to it, or else it would be kept beside its later self.
 */
export function laterBase(base: Notes, ours: Notes, copy: Notes): Notes {
  const isStartOf = (early: Note, late: Note): boolean =>
    wordsOf(writeNote(early)).every((start) =>
      wordsOf(writeNote(late)).some((word) => word.startsWith(start)),
    );
  const earlier = [...traceNotes(copy.notes, ours.notes)].filter((pair) => isStartOf(...pair));
  const [toOurs, covered] = [traceNotes(base.notes, ours.notes), new Set(earlier.map(([, our]) => our))];
  const rest = base.notes.filter((note) => !covered.has(toOurs.get(note)!));
  return { ...base, notes: inOrder([...rest, ...earlier.map(([note]) => note)]) };
}
