import { TYPES } from '../board.ts';
import { Maze } from '../maze.ts';
import type { RogueView } from '../protocol.ts';

export function walker({ maze: rows, hero, entities }: RogueView): string[] {
  const maze = new Maze(rows);
  const steps = maze.stepsTo(maze.cell(hero));
  const exits = entities.filter(({ type }) => type === TYPES.exit);
  const [{ x, y } = hero] = exits.sort((a, b) => steps[maze.cell(a)]! - steps[maze.cell(b)]!);
  return [`MOVE ${x} ${y} To the nearest exit`];
}
