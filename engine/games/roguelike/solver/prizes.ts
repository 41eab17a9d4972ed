import { TYPES } from '../board.ts';
import { bestOf } from '../../../game/best.ts';
import { cellsOf } from '../bots/line.ts';
import type { Dungeon } from '../dungeon.ts';
import { Tours } from './tours.ts';

/** Tours take time and memory for every set of prizes. */
const MOST_PRIZES = 11;
const MOST_WITH_HEALTH = 10;

/** Up to `count` of the cells, as far from each other as can be. */
function spreadOut({ maze, start }: Dungeon, cells: number[], count: number): number[] {
  const chosen: number[] = [];
  while (chosen.length < Math.min(count, cells.length)) {
    const gap = (cell: number): number =>
      Math.min(...[start.cell, ...chosen].map((other) => maze.stepsTo(other)[cell]!));
    chosen.push(bestOf(cells, gap)!);
  }
  return chosen;
}

/** The potions that the search steers by, as the bits of a set. It still picks up others that lie on its way. */
export class Prizes {
  readonly score: number[];
  readonly health: number[];
  /** For each entity its bit, or 0. */
  readonly bits: number[];
  readonly all: number;
  private readonly freeTours: Tours;
  private readonly otherScore: number;

  constructor(dungeon: Dungeon) {
    const { maze, rules, entities, start } = dungeon;
    const reachable = (type: number): number[] =>
      cellsOf(dungeon, type).filter((cell) => maze.stepsTo(start.cell)[cell]! < Infinity);
    this.score = spreadOut(dungeon, reachable(TYPES.score), MOST_PRIZES);
    this.health = spreadOut(dungeon, reachable(TYPES.health), MOST_WITH_HEALTH - this.score.length);
    const cells = [...this.score, ...this.health];
    const places = entities.map((entity) => cells.indexOf(maze.cell(entity)));
    this.bits = places.map((place) => (place < 0 ? 0 : 1 << place));
    this.all = (1 << cells.length) - 1;
    const worth = rules.potions.score;
    const tolls = new Float64Array(maze.size).fill(rules.turnCost);
    this.freeTours = new Tours(
      dungeon,
      this.score.map((cell) => ({ cell, worth })),
      tolls,
    );
    this.otherScore = (reachable(TYPES.score).length - this.score.length) * worth;
  }

  /** No line gains more from here on, even without monsters. */
  ceiling(cell: number, set: number): number {
    return this.otherScore + this.freeTours.gain(cell, set & ((1 << this.score.length) - 1));
  }
}
