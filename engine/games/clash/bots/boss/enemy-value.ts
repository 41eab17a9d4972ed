import { ATTACK, EXPLODE, EXPOSED, GUARDED, type Hits, HOLD, MOVE } from './actions.ts';
import type { Enemy } from './enemy-model.ts';
import { NEGLIGIBLE } from './forecast.ts';
import type { Plan, Spot } from './plan.ts';
import { healthOf } from './values.ts';

/** What an enemy is expected to be worth to its team after the turn. */
export function enemyValue(plan: Plan, { cell, hp, odds }: Enemy): number {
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
