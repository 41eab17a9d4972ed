import { COMMANDS } from '../../commands.ts';
import { CLASH_RULES } from '../../rules.ts';
import { seen, type Square } from '../../view.ts';
import { ATTACK, EXPLODE, EXPOSED, hitsOn, HOLD, MOVE, opposite } from './actions.ts';
import type { Enemy } from './enemy-model.ts';
import type { Order, Plan } from './plan.ts';
import { Patch, sightFrom } from './patch.ts';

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
export function trackPatch(plan: Plan, orders: readonly Order[], squares: readonly Square[]): Patch {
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

/** How likely an observation is that an action does not account for. Nothing is ruled out: we may have misread. */
const UNSEEN = 0.3;
const COINCIDENCE = 0.1;
const FRIENDLY_FIRE = 0.05;
const LOOKALIKE = 0.02;
const CONTRADICTION = 0.005;

/** Works out what the enemies did, from the board before and after a turn and from our own orders. */
export class Inference {
  constructor(
    private readonly plan: Plan,
    private readonly after: Patch,
  ) {}

  /** For each action, how likely it makes what we see now. */
  likelihoods(enemy: Enemy): number[] {
    const { cell, hp } = enemy;
    const { torus } = this.after;
    const likelihoods = Array<number>(COMMANDS.length).fill(0);
    const vacated = this.isVacant(cell) ? 1 : this.after.hp[cell] === -hp ? LOOKALIKE : COINCIDENCE;
    const stayed = this.endsOn(cell, hp, ATTACK);
    likelihoods[HOLD] = this.endsOn(cell, hp, HOLD);
    likelihoods[EXPLODE] = this.isVacant(cell) ? 1 : CONTRADICTION;
    for (let direction = 0; direction < 4; direction++) {
      const to = torus.neighbour(cell, direction);
      const blocked = this.endsOn(cell, hp - EXPOSED.collision, MOVE);
      const isTaken = this.plan.forecast.patch.hp[to]! < 0;
      const moved = vacated * this.endsOn(to, hp, MOVE) * (isTaken ? COINCIDENCE : 1);
      likelihoods[MOVE + direction] = this.plan.at(to).holder
        ? blocked
        : moved + blocked * (isTaken ? 1 : COINCIDENCE);
      likelihoods[ATTACK + direction] = stayed;
    }
    for (const at of torus.squares[cell]!) this.weighWounds(enemy, at, likelihoods);
    return likelihoods;
  }

  /** No enemy is left there, except perhaps a new one. */
  private isVacant(cell: number): boolean {
    const found = -this.after.hp[cell]!;
    return found <= 0 || (found === CLASH_RULES.robotHp && this.plan.forecast.patch.hp[cell] !== -found);
  }

  /** Whether a cell shows an enemy as our orders would have left it there. */
  private endsOn(cell: number, hp: number, action: number): number {
    if (!this.after.known[cell]) return UNSEEN;
    const left = hp - this.plan.at(cell).damage(hitsOn(action));
    const found = -this.after.hp[cell]!;
    if (left <= 0) return this.isVacant(cell) ? 1 : CONTRADICTION;
    if (found === left) return 1;
    if (found > 0) return found < left ? FRIENDLY_FIRE : CONTRADICTION;
    return left <= EXPOSED.blast ? FRIENDLY_FIRE : CONTRADICTION;
  }

  /** An unhurt robot of ours rules out a hit. A hurt one points to a hit, unless other enemies explain it. */
  private weighWounds(enemy: Enemy, cell: number, likelihoods: number[]): void {
    const order = this.plan.survivorOn(cell);
    if (!order || !this.after.known[cell]) return;
    const left = Math.max(this.after.hp[cell]!, 0);
    // A mover that is missing may only have been blocked.
    if (left === 0 && order.from !== cell && this.after.hp[order.from]! > 0) return;
    const hp = order.hp - this.plan.at(cell).damage(order.hits);
    const wound = hp - left;
    if (hp <= 0 || wound < 0) return;
    const { torus } = this.after;
    let attack = -1;
    let byOthers = 0;
    for (let direction = 0; direction < 4; direction++) {
      const other = this.plan.forecast.enemyAt[torus.neighbour(cell, direction)];
      const action = ATTACK + opposite(direction);
      if (other === enemy) attack = action;
      else if (other) byOthers += other.odds[action]! * order.hits.attack;
    }
    const explains = (damage: number): number => {
      const rest = wound - Math.min(damage, hp);
      if (rest < 0) return CONTRADICTION;
      return rest === 0 ? 1 : Math.min(COINCIDENCE + (byOthers / rest) ** 2, 1);
    };
    const harmless = explains(0);
    for (let action = 0; action < likelihoods.length; action++) {
      if (action === EXPLODE) likelihoods[action]! *= explains(order.hits.blast);
      else likelihoods[action]! *= action === attack ? explains(order.hits.attack) : harmless;
    }
  }
}
