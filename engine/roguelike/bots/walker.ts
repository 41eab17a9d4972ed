import { TYPES } from '../board.ts';
import type { Dungeon } from '../dungeon.ts';
import { commandOf } from '../orders.ts';
import { bestOf, cellsOf, type Line, walk } from './line.ts';

function nearestExit(dungeon: Dungeon, from: number): number {
  return bestOf(cellsOf(dungeon, TYPES.exit), (exit) => -dungeon.maze.stepsTo(exit)[from]!) ?? from;
}

export function walker(dungeon: Dungeon): string {
  const exit = dungeon.maze.point(nearestExit(dungeon, dungeon.start.cell));
  return `${commandOf({ attack: null, ...exit })} To the nearest exit`;
}

/** The rest of the game as it would play it. */
export function walkerGame(dungeon: Dungeon, line: Line = { state: dungeon.start }): Line {
  return walk(dungeon, line, nearestExit(dungeon, line.state.cell));
}
