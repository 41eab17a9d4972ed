import type { Torus } from '../../torus.ts';
import { seen, type Square } from '../../view.ts';
import { Patch, sightFrom } from './patch.ts';

/** Our robots' places in the input, by their HP. */
type Roll = ReadonlyMap<number, readonly number[]>;

function rollOf(squares: readonly Square[]): Roll {
  const roll = new Map<number, number[]>();
  squares.forEach((square, robot) => {
    const hp = seen(square, 0, 0);
    if (!roll.get(hp)?.push(robot)) roll.set(hp, [robot]);
  });
  return roll;
}

/** Which robot the friend on a cell is, if only one square fits there. */
function identify(patch: Patch, cell: number, squares: readonly Square[], roll: Roll): number | undefined {
  const sight = sightFrom(patch.torus, cell);
  let found: number | undefined;
  for (const robot of roll.get(patch.hp[cell]!) ?? []) {
    if (!patch.fits(sight, squares[robot]!) || patch.members.has(robot)) continue;
    if (found !== undefined) return undefined;
    found = robot;
  }
  return found;
}

function grow(torus: Torus, first: number, squares: readonly Square[], roll: Roll): Patch {
  const patch = new Patch(torus);
  const identified = new Set([0]);
  patch.add(first, 0, squares[first]!);
  // Each square that joins may settle who a friend is that was in doubt before.
  for (let before = 0; before < identified.size;) {
    before = identified.size;
    for (const cell of patch.occupied) {
      if (patch.hp[cell]! < 0 || identified.has(cell)) continue;
      const robot = identify(patch, cell, squares, roll);
      if (robot === undefined) continue;
      patch.add(robot, cell, squares[robot]!);
      identified.add(cell);
    }
  }
  return patch;
}

/** Joins the squares of robots that see each other, like a jigsaw. It never guesses. */
export function stitch(torus: Torus, squares: readonly Square[]): Patch[] {
  const roll = rollOf(squares);
  let patches: Patch[] = [];
  for (let robot = 0; robot < squares.length; robot++) {
    if (patches.some(({ members }) => members.has(robot))) continue;
    const patch = grow(torus, robot, squares, roll);
    // A doubt may be settled from the other side, and the new patch then takes in an earlier one.
    patches = patches.filter(({ members }) => [...members.keys()].some((other) => !patch.members.has(other)));
    patches.push(patch);
  }
  return patches;
}
