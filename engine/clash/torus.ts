import { DIRECTIONS, STEPS } from './commands.ts';

export function wrap(coordinate: number, size: number): number {
  return ((coordinate % size) + size) % size;
}

/** The geometry of a board that wraps at every edge. Cells are numbered row by row. */
export class Torus {
  private static latest: Torus | undefined;

  readonly size: number;
  /** For each cell, the 3 by 3 square around it, row by row. */
  readonly squares: readonly (readonly number[])[];
  private readonly neighbours: Int16Array;

  /** Working the tables out takes longer than a match, so matches of one size share them. */
  static of(width: number, height: number): Torus {
    if (Torus.latest?.width !== width || Torus.latest.height !== height)
      Torus.latest = new Torus(width, height);
    return Torus.latest;
  }

  private constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.size = width * height;
    const cells = Array.from({ length: this.size }, (_, cell) => cell);
    const around = [-1, 0, 1];
    this.squares = cells.map((cell) => around.flatMap((dy) => around.map((dx) => this.offset(cell, dx, dy))));
    this.neighbours = Int16Array.from(
      cells.flatMap((cell) => DIRECTIONS.map((name) => this.offset(cell, STEPS[name].dx, STEPS[name].dy))),
    );
  }

  cell(x: number, y: number): number {
    return wrap(y, this.height) * this.width + wrap(x, this.width);
  }

  x(cell: number): number {
    return cell % this.width;
  }

  y(cell: number): number {
    return Math.floor(cell / this.width);
  }

  offset(cell: number, dx: number, dy: number): number {
    return this.cell(this.x(cell) + dx, this.y(cell) + dy);
  }

  neighbour(cell: number, direction: number): number {
    return this.neighbours[cell * 4 + direction]!;
  }

  mirror(cell: number): number {
    return this.cell(-this.x(cell), -this.y(cell));
  }
}
