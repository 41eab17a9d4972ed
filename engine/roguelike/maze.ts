import type { Point } from './board.ts';

/** In the order in which a `MOVE` prefers them. */
export const DIRECTIONS = ['north', 'east', 'south', 'west'] as const;

export const STEPS: Readonly<Record<(typeof DIRECTIONS)[number], Point>> = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
};

/** The walls, and the ways between them. A cell is one number, counted row by row. */
export class Maze {
  readonly width: number;
  readonly size: number;
  /** For each cell, the floor next to it, in the order of `DIRECTIONS`. */
  readonly neighbours: number[][];
  private readonly distances: (Float64Array | undefined)[];

  constructor(readonly rows: readonly string[]) {
    this.width = rows[0]!.length;
    this.size = this.width * rows.length;
    this.distances = Array.from({ length: this.size });
    this.neighbours = Array.from({ length: this.size }, (_, cell) => {
      const { x, y } = this.point(cell);
      const around = Object.values(STEPS).map((step) => ({ x: x + step.x, y: y + step.y }));
      return around.filter((next) => this.isFloor(next)).map((next) => this.cell(next));
    });
  }

  cell({ x, y }: Point): number {
    return y * this.width + x;
  }

  point(cell: number): Point {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }

  contains({ x, y }: Point): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.rows.length;
  }

  isFloor({ x, y }: Point): boolean {
    return this.rows[y]?.[x] === '.';
  }

  /** How many steps each cell is from this one. */
  stepsTo(goal: number): Float64Array {
    return (this.distances[goal] ??= this.costsTo([goal]));
  }

  /** The cost from each cell to the cheapest goal, or infinity. A step costs the toll of the cell it enters. */
  costsTo(goals: readonly number[], tolls?: Float64Array): Float64Array {
    const costs = new Float64Array(this.size).fill(Infinity);
    const queue = [...goals];
    for (const goal of goals) costs[goal] = 0;
    for (let head = 0; head < queue.length; head++) {
      const cell = queue[head]!;
      const cost = costs[cell]! + (tolls ? tolls[cell]! : 1);
      const around = this.neighbours[cell]!;
      for (let side = 0; side < around.length; side++) {
        const next = around[side]!;
        if (cost >= costs[next]!) continue;
        costs[next] = cost;
        queue.push(next);
      }
    }
    return costs;
  }

  /** The next cell of a `MOVE`: the same one at the goal, and none when no way leads there. */
  nextCell(from: number, goal: number): number | undefined {
    if (from === goal || this.neighbours[from]!.includes(goal)) return goal;
    const steps = this.stepsTo(goal);
    return this.neighbours[from]!.find((next) => steps[next]! < steps[from]!);
  }

  /** The cells that a `MOVE` steps on. */
  way(from: number, goal: number): number[] {
    const cells: number[] = [];
    for (let cell = this.nextCell(from, goal); cell !== undefined && cell !== from;) {
      cells.push((from = cell));
      cell = this.nextCell(from, goal);
    }
    return cells;
  }
}
