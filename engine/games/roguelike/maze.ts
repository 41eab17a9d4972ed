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
  readonly neighbours: number[][] = [];
  private readonly floor: Uint8Array;
  private readonly distances: (Float64Array | undefined)[];

  constructor(readonly rows: readonly string[]) {
    this.width = rows[0]!.length;
    this.size = this.width * rows.length;
    this.distances = Array.from({ length: this.size });
    this.floor = Uint8Array.from(rows.join(''), (symbol) => Number(symbol === '.'));
    const { width, size, floor } = this;
    for (let cell = 0; cell < size; cell++) {
      const around: number[] = [];
      if (cell >= width && floor[cell - width]) around.push(cell - width);
      if ((cell + 1) % width > 0 && floor[cell + 1]) around.push(cell + 1);
      if (cell + width < size && floor[cell + width]) around.push(cell + width);
      if (cell % width > 0 && floor[cell - 1]) around.push(cell - 1);
      this.neighbours.push(around);
    }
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

  isFloor(cell: number): boolean {
    return this.floor[cell] === 1;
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
    if (from === goal) return goal;
    const around = this.neighbours[from]!;
    for (let side = 0; side < around.length; side++) if (around[side] === goal) return goal;
    const steps = this.stepsTo(goal);
    for (const next of around) if (steps[next]! < steps[from]!) return next;
    return undefined;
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
