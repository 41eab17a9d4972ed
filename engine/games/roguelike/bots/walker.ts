import { TYPES } from '../board.ts';
import type { Dungeon } from '../dungeon.ts';
import { commandOf } from '../orders.ts';
import { bestOf } from '../../../game/best.ts';
import { cellsOf, type Line, moveTo, walk } from './line.ts';

function nearestExit(dungeon: Dungeon, from: number): number {
  return bestOf(cellsOf(dungeon, TYPES.exit), (exit) => -dungeon.maze.stepsTo(exit)[from]!) ?? from;
}

export function walker(dungeon: Dungeon): string {
  return `${commandOf(moveTo(dungeon, nearestExit(dungeon, dungeon.start.cell)))} To the nearest exit`;
}

/** The rest of the game as it would play it. */
export function walkerGame(dungeon: Dungeon, line: Line = { state: dungeon.start }): Line {
  return walk(dungeon, line, nearestExit(dungeon, line.state.cell));
}
