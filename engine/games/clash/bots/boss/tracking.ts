import { CLASH_RULES } from '../../rules.ts';
import { seen, type Square } from '../../view.ts';
import { EXPLODE } from './actions.ts';
import type { Order } from './orders.ts';
import { Patch, sightFrom } from './patch.ts';
import type { Plan } from './plan.ts';

/** How strongly one cell speaks for a square being the one that we expected. */
const EVIDENCE = { sameHp: 3, lessHp: 1.5, friendAmiss: -3, enemyAmiss: -0.7, newcomer: -0.3 };
/** The evidence that a square needs, and its lead over the next best. */
const CONVINCING = 4;
const CLEAR_LEAD = 2;

function evidence(expected: number, found: number): number {
  if (expected === found) return found === 0 ? 0 : EVIDENCE.sameHp;
  if (expected * found > 0 && Math.abs(found) < Math.abs(expected)) return EVIDENCE.lessHp;
  if (expected === 0 && Math.abs(found) === CLASH_RULES.robotHp) return EVIDENCE.newcomer;
  return expected > 0 || found > 0 ? EVIDENCE.friendAmiss : EVIDENCE.enemyAmiss;
}

/** The square that a robot would see on a cell had our orders gone through and no enemy moved. */
function expectedSquare(plan: Plan, centre: number): (number | undefined)[] {
  const { patch } = plan.forecast;
  return sightFrom(patch.torus, centre).map((cell) => {
    if (!patch.known[cell]) return undefined;
    return plan.survivorOn(cell)?.hp ?? Math.min(patch.hp[cell]!, 0);
  });
}

function recognise(
  expected: readonly (number | undefined)[],
  hp: number,
  squares: readonly Square[],
): number {
  let robot = -1;
  let best = -Infinity;
  let second = -Infinity;
  for (let candidate = 0; candidate < squares.length; candidate++) {
    const square = squares[candidate]!;
    if (seen(square, 0, 0) > hp) continue;
    let score = 0;
    for (let index = 0; index < square.length && score > -2 * CONVINCING; index++) {
      const cell = expected[index];
      if (cell !== undefined) score += evidence(cell, square[index]!);
    }
    second = Math.max(second, Math.min(score, best));
    if (score <= best) continue;
    best = score;
    robot = candidate;
  }
  return best >= CONVINCING && best >= second + CLEAR_LEAD ? robot : -1;
}

/** Last turn's patch as it is now. Robots have no ids, so each is recognised by its surroundings. */
export function aftermath(plan: Plan, orders: readonly Order[], squares: readonly Square[]): Patch {
  const { patch } = plan.forecast;
  const after = new Patch(patch.torus);
  for (const { action, cell, hp } of orders) {
    const sight = sightFrom(patch.torus, cell);
    const showsMore = sight.some((at) => !after.known[at] && plan.forecast.presence[at]! > 0);
    if (action === EXPLODE || !showsMore) continue;
    const robot = recognise(expectedSquare(plan, cell), hp, squares);
    if (robot >= 0 && after.fits(sight, squares[robot]!)) after.add(robot, cell, squares[robot]!);
  }
  return after;
}
