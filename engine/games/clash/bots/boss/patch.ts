import type { Torus } from '../../torus.ts';
import { seen, SIGHT, type Square } from '../../view.ts';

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

/** Our robots' places in the input, by their HP. */
type RobotsByHp = ReadonlyMap<number, readonly number[]>;

function groupByHp(squares: readonly Square[]): RobotsByHp {
  const byHp = new Map<number, number[]>();
  squares.forEach((square, robot) => {
    const hp = seen(square, 0, 0);
    if (!byHp.get(hp)?.push(robot)) byHp.set(hp, [robot]);
  });
  return byHp;
}

/** Which robot the friend on a cell is, if only one square fits there. */
function identify(
  patch: Patch,
  cell: number,
  squares: readonly Square[],
  byHp: RobotsByHp,
): number | undefined {
  const sight = sightFrom(patch.torus, cell);
  let found: number | undefined;
  for (const robot of byHp.get(patch.hp[cell]!) ?? []) {
    if (!patch.fits(sight, squares[robot]!) || patch.members.has(robot)) continue;
    if (found !== undefined) return undefined;
    found = robot;
  }
  return found;
}

function grow(torus: Torus, first: number, squares: readonly Square[], byHp: RobotsByHp): Patch {
  const patch = new Patch(torus);
  const identified = new Set([0]);
  patch.add(first, 0, squares[first]!);
  // Each square that joins may settle who a friend is that was in doubt before.
  for (let before = 0; before < identified.size;) {
    before = identified.size;
    for (const cell of patch.occupied) {
      if (patch.hp[cell]! < 0 || identified.has(cell)) continue;
      const robot = identify(patch, cell, squares, byHp);
      if (robot === undefined) continue;
      patch.add(robot, cell, squares[robot]!);
      identified.add(cell);
    }
  }
  return patch;
}

/** Joins the squares of robots that see each other, like a jigsaw. It never guesses. */
export function stitch(torus: Torus, squares: readonly Square[]): Patch[] {
  const byHp = groupByHp(squares);
  let patches: Patch[] = [];
  for (let robot = 0; robot < squares.length; robot++) {
    if (patches.some(({ members }) => members.has(robot))) continue;
    const patch = grow(torus, robot, squares, byHp);
    // A doubt may be settled from the other side, and the new patch then takes in an earlier one.
    patches = patches.filter(({ members }) => [...members.keys()].some((other) => !patch.members.has(other)));
    patches.push(patch);
  }
  return patches;
}
