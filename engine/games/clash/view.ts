import type { Field } from './field.ts';
import type { Robot } from './robot.ts';
import type { Torus } from './torus.ts';

/** How far a robot sees in each direction. */
export const SIGHT = 2;
export const SQUARE_SIDE = 2 * SIGHT + 1;

/** The cells around a robot, row by row: 0 is empty, a positive number a friend's HP, a negative one an enemy's. */
export type Square = readonly number[];

/** What a bot is shown on one turn. */
export interface ClashView {
  readonly count: number;
  /** Worked out on request, so that a bot that does not look costs nothing. Only good during its turn. */
  square(robot: number): Square;
}

/** The cell at an offset from the robot in the middle. Beyond its sight, all seems empty. */
export function seen(square: Square, dx: number, dy: number): number {
  if (dx < -SIGHT || dx > SIGHT || dy < -SIGHT || dy > SIGHT) return 0;
  return square[(dy + SIGHT) * SQUARE_SIDE + dx + SIGHT]!;
}

export function squaresOf(view: ClashView): Square[] {
  const squares: Square[] = [];
  for (let robot = 0; robot < view.count; robot++) squares.push(view.square(robot));
  return squares;
}

export class TeamView implements ClashView {
  readonly count: number;

  constructor(
    private readonly field: Field,
    private readonly player: number,
    readonly team: readonly Robot[],
  ) {
    this.count = team.length;
  }

  get torus(): Torus {
    return this.field.torus;
  }

  /** Every cell as the player would see it. */
  board(): number[] {
    const board = this.torus.zeros.slice();
    for (const robot of this.field.robots()) board[robot.cell] = this.signedHp(robot);
    return board;
  }

  square(index: number): Square {
    const { grid, torus } = this.field;
    const cells = torus.squaresOf(SIGHT)[this.team[index]!.cell]!;
    const square = cells.slice();
    for (let place = 0; place < cells.length; place++) {
      const other = grid[cells[place]!];
      square[place] = other ? this.signedHp(other) : 0;
    }
    return square;
  }

  private signedHp({ player, hp }: Robot): number {
    return player === this.player ? hp : -hp;
  }
}
