import { ATTACK, EXPLODE, EXPOSED, GUARDED, type Hits, HOLD, MOVE } from './actions.ts';
import type { Enemy } from './enemy-model.ts';
import { NEGLIGIBLE } from './forecast.ts';
import type { Order, Plan, Spot } from './plan.ts';
import { healthOf, WEIGHTS } from './weights.ts';

/** What an enemy is expected to be worth to its team after the turn. */
function enemyValue(plan: Plan, { cell, hp, odds }: Enemy): number {
  const { patch } = plan.forecast;
  const home = plan.at(cell);
  const rammed = home.holder ? EXPOSED.collision : 0;
  let attacking = 0;
  let blocked = 0;
  let value = 0;
  for (let direction = 0; direction < 4; direction++) {
    attacking += odds[ATTACK + direction]!;
    const chance = odds[MOVE + direction]!;
    if (chance < NEGLIGIBLE) continue;
    const to = patch.torus.neighbour(cell, direction);
    if (plan.at(to).holder) blocked += chance;
    else value += chance * survivorValue(plan, to, hp, EXPOSED);
  }
  if (blocked > 0) value += blocked * survivorValue(plan, cell, hp - rammed - EXPOSED.collision, EXPOSED);
  value += attacking * survivorValue(plan, cell, hp - rammed, EXPOSED);
  value += odds[HOLD]! * survivorValue(plan, cell, hp, GUARDED);
  // Our robots' own values count on its blast, which will not come if we destroy it first.
  const isDefused = odds[EXPLODE]! >= NEGLIGIBLE && home.attacks * EXPOSED.attack >= hp;
  return isDefused ? value - odds[EXPLODE]! * blastHarm(plan, cell) : value;
}

function survivorValue(plan: Plan, cell: number, hp: number, hits: Hits): number {
  const spot = plan.at(cell);
  const left = hp - spot.attacks * hits.attack;
  const unblasted = standingValue(plan, cell, spot, left);
  if (spot.blasts === 0) return unblasted;
  const blasted = standingValue(plan, cell, spot, left - spot.blasts * hits.blast);
  return unblasted + ((blasted - unblasted) * spot.detonations) / spot.blasts;
}

function standingValue(plan: Plan, cell: number, { oursBeside }: Spot, hp: number): number {
  if (hp <= 0) return 0;
  const { values, patch } = plan.forecast;
  if (oursBeside === 0) return values.worth(hp);
  let walls = 0;
  for (let direction = 0; direction < 4; direction++) {
    if (patch.hp[patch.torus.neighbour(cell, direction)]! < 0) walls++;
  }
  const health = healthOf(hp);
  return values.worth(hp) - (oursBeside - 1) * values.gangUp[health]! - walls * values.cornering[health]!;
}

function blastHarm(plan: Plan, centre: number): number {
  const { patch, values } = plan.forecast;
  let harm = 0;
  for (const cell of patch.torus.squares[centre]!) {
    const order = plan.survivorOn(cell);
    if (order) harm += values.worth(order.hp) - values.worth(order.hp - order.hits.blast);
  }
  return harm;
}

/** Weighs further orders against a plan. It is only good until that plan changes. */
export class Evaluator {
  private readonly enemyValues = new Map<Enemy, number>();

  constructor(private readonly plan: Plan) {}

  /** By how much our expected lead after the turn would grow with this order. */
  gain(order: Order): number {
    const { plan } = this;
    const enemies = plan.enemiesTouchedBy(order);
    const friendsBefore = this.friendsHitBy(order);
    let enemyLoss = 0;
    for (const enemy of enemies) enemyLoss += this.valueBefore(enemy);
    plan.add(order);
    for (const enemy of enemies) enemyLoss -= enemyValue(plan, enemy);
    const friendsAfter = this.friendsHitBy(order);
    plan.remove(order);
    const own = this.ownValue(order) + this.huddling(order);
    return own + friendsAfter - friendsBefore + WEIGHTS.aggression * enemyLoss;
  }

  private valueBefore(enemy: Enemy): number {
    let value = this.enemyValues.get(enemy);
    if (value === undefined) this.enemyValues.set(enemy, (value = enemyValue(this.plan, enemy)));
    return value;
  }

  private ownValue(order: Order): number {
    const { plan } = this;
    return order.value(plan.forecast.values, plan.at(order.cell).damage(order.hits));
  }

  private friendsHitBy(order: Order): number {
    if (order.target >= 0) return this.friendValue(order.target);
    if (order.action !== EXPLODE) return 0;
    const square = this.plan.forecast.patch.torus.squares[order.cell]!;
    return square.reduce((value, cell) => value + this.friendValue(cell), 0);
  }

  private friendValue(cell: number): number {
    const friend = this.plan.survivorOn(cell);
    return friend ? this.ownValue(friend) : 0;
  }

  private huddling(order: Order): number {
    if (order.action === EXPLODE) return 0;
    const { patch, values } = this.plan.forecast;
    let friends = 0;
    for (const cell of patch.torus.squares[order.cell]!) if (this.plan.survivorOn(cell)) friends++;
    return friends * WEIGHTS.huddle * values.future;
  }
}
