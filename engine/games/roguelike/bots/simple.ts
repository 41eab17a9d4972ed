import { bestOf } from '../../../lists.ts';
import { TYPE_NAMES, TYPES } from '../board.ts';
import type { Dungeon } from '../dungeon.ts';
import { commandOf } from '../orders.ts';
import { cellsOf, finalScore, type Line, moveTo, walk } from './line.ts';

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

const BREADTH = 4;
const DEPTH = 3;

/** The cells of the nearest monsters and potions. */
function nearestObjects({ entities, maze }: Dungeon, { state }: Line): number[] {
  const steps = maze.stepsTo(state.cell);
  return entities
    .filter(({ type }, index) => type !== TYPES.exit && state.left[index])
    .map((entity) => maze.cell(entity))
    .filter((cell) => steps[cell]! < Infinity)
    .sort((a, b) => steps[a]! - steps[b]!)
    .slice(0, BREADTH);
}

/** Any escape beats any other line. Among those that fail, it keeps the one that is the healthiest so far. */
function valueOfLeaving(dungeon: Dungeon, line: Line): number {
  const end = walkerGame(dungeon, line);
  return finalScore(end) > 0 ? finalScore(end) + end.state.hp : -1 / (1 + line.state.hp);
}

function valueOf(dungeon: Dungeon, line: Line, depth: number): number {
  const next = depth > 0 && !line.state.outcome ? nearestObjects(dungeon, line) : [];
  const values = next.map((cell) => valueOf(dungeon, walk(dungeon, line, cell), depth - 1));
  return Math.max(valueOfLeaving(dungeon, line), ...values);
}

/** The object to go to next, or none when it is time to leave. */
function nextObject(dungeon: Dungeon, line: Line): number | undefined {
  return bestOf([undefined, ...nearestObjects(dungeon, line)], (cell) =>
    cell === undefined
      ? valueOfLeaving(dungeon, line)
      : valueOf(dungeon, walk(dungeon, line, cell), DEPTH - 1),
  );
}

export function lookahead(dungeon: Dungeon): string {
  const cell = nextObject(dungeon, { state: dungeon.start });
  if (cell === undefined) return walker(dungeon);
  const { x, y, type } = dungeon.entities[dungeon.entityAt[cell]!]!;
  return `${commandOf({ attack: null, x, y })} To the ${TYPE_NAMES[type]}`;
}

/** The whole game that it would play. */
export function lookaheadGame(dungeon: Dungeon, line: Line = { state: dungeon.start }): Line {
  const cell = line.state.outcome ? undefined : nextObject(dungeon, line);
  return cell === undefined ? walkerGame(dungeon, line) : lookaheadGame(dungeon, walk(dungeon, line, cell));
}
