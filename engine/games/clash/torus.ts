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
  /** One for each cell. A copy is quicker than a new array. */
  readonly zeros: readonly number[];
  private readonly squaresByReach: number[][][] = [];
  private readonly neighbours: Int16Array;
  private readonly mirrors: readonly number[];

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
    this.zeros = cells.map(() => 0);
    this.squares = this.squaresOf(1);
    this.mirrors = cells.map((cell) => this.cell(width - this.x(cell), height - this.y(cell)));
    this.neighbours = Int16Array.from(
      cells.flatMap((cell) => DIRECTIONS.map((name) => this.offset(cell, STEPS[name].dx, STEPS[name].dy))),
    );
  }

  /** For each cell, the square that reaches this far from it, row by row. */
  squaresOf(reach: number): readonly (readonly number[])[] {
    return (this.squaresByReach[reach] ??= Array.from({ length: this.size }, (_, cell) =>
      this.square(cell, reach),
    ));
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

  /** The cells that are at most `radius` away both across and down, row by row. */
  square(cell: number, radius: number): number[] {
    const around = Array.from({ length: 2 * radius + 1 }, (_, step) => step - radius);
    return around.flatMap((dy) => around.map((dx) => this.offset(cell, dx, dy)));
  }

  mirror(cell: number): number {
    return this.mirrors[cell]!;
  }
}
