import type { Torus } from '../../torus.ts';
import { SIGHT, type Square } from '../../view.ts';

/** The cells that a robot would see from a cell, in the order of its square. */
export function sightFrom(torus: Torus, cell: number): number[] {
  const { width, height } = torus;
  const left = torus.x(cell) + width - SIGHT;
  const top = torus.y(cell) + height - SIGHT;
  const cells: number[] = [];
  for (let y = top; y <= top + 2 * SIGHT; y++) {
    for (let x = left; x <= left + 2 * SIGHT; x++) cells.push((y % height) * width + (x % width));
  }
  return cells;
}

/** A known part of the board. No robot knows where it is, so each patch has an origin of its own. */
export class Patch {
  /** As in a square: positive for a friend, negative for an enemy. Cells that nobody sees seem empty. */
  readonly hp: Int16Array;
  readonly known: Uint8Array;
  /** The cell of each robot whose square is part of the patch, by its place in the input. */
  readonly members = new Map<number, number>();
  /** Every cell with a robot on it. */
  readonly occupied: number[] = [];

  constructor(readonly torus: Torus) {
    this.hp = new Int16Array(torus.size);
    this.known = new Uint8Array(torus.size);
  }

  add(robot: number, cell: number, square: Square): void {
    this.members.set(robot, cell);
    const sight = sightFrom(this.torus, cell);
    for (let index = 0; index < sight.length; index++) {
      const at = sight[index]!;
      if (this.known[at]) continue;
      this.known[at] = 1;
      this.hp[at] = square[index]!;
      if (square[index] !== 0) this.occupied.push(at);
    }
  }

  /** Whether a square agrees with all that is known of these cells. */
  fits(sight: readonly number[], square: Square): boolean {
    for (let index = 0; index < sight.length; index++) {
      const at = sight[index]!;
      if (this.known[at] && this.hp[at] !== square[index]) return false;
    }
    return true;
  }

  /** How many of our robots stand beside a cell. */
  oursBeside(cell: number): number {
    let count = 0;
    for (let direction = 0; direction < 4; direction++) {
      if (this.hp[this.torus.neighbour(cell, direction)]! > 0) count++;
    }
    return count;
  }
}
