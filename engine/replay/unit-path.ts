import type { Board, Point } from '../../formats/replay/model.ts';
import type { Recording } from '../game/game.ts';
import { applyEvent } from './recording.ts';

/** Where a unit was through its life. */
export interface UnitPath {
  /** The first whole position at which it is on the board. */
  start: number;
  /** At each position from there. For a unit that was removed, the last is where that happened. */
  places: Point[];
}

interface Traced {
  end: number;
  /** At `end`. */
  board: Board;
  paths: Map<number, UnitPath>;
}

const known = new WeakMap<Recording, Traced>();

function addPlaces({ board, paths, end }: Traced): void {
  for (const { id, x, y } of board.units) {
    if (!paths.has(id)) paths.set(id, { start: end, places: [] });
    const { start, places } = paths.get(id)!;
    // A game may bring a unit back.
    while (places.length < end - start) places.push(places.at(-1)!);
    const before = places[end - start - 1];
    places[end - start] = before?.x === x && before.y === y ? before : { x, y };
  }
}

/** Undefined for an id that no unit has. */
export function pathOf(recording: Recording, id: number): UnitPath | undefined {
  let traced = known.get(recording);
  if (!traced) {
    known.set(
      recording,
      (traced = { end: recording.start, board: recording.boardAt(recording.start), paths: new Map() }),
    );
    addPlaces(traced);
  }
  while (traced.end < recording.end) {
    const { events } = recording.turnAt(++traced.end)!;
    for (const phase of recording.game.phases.keys()) {
      for (const event of events) if (event.phase === phase) applyEvent(recording, traced.board, event);
      addPlaces(traced);
    }
  }
  return traced.paths.get(id);
}

/** The turns on which the unit is on the board at some time. */
export function turnsOn({ start, places }: UnitPath): { from: number; to: number } {
  return { from: start, to: start + places.length - 1 };
}

/** Before its life it is where it starts, and afterwards where it ended. */
export function placeOn({ start, places }: UnitPath, position: number): Point {
  return places[Math.max(0, position - start)] ?? places.at(-1)!;
}
