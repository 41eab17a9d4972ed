import { ATTACK, EXPLODE, EXPOSED, GUARDED, type Hits, HOLD, MOVE } from './actions.ts';
import type { Enemy } from './enemy-model.ts';
import { type Forecast, NEGLIGIBLE } from './forecast.ts';
import type { Order } from './orders.ts';
import { FIT, healthOf } from './values.ts';
import { WEIGHTS } from './weights.ts';

/** What our orders do to one cell. */
export class Spot {
  /** The order whose robot stays on the cell or moves to it. */
  holder: Order | null = null;
  attacks = 0;
  blasts = 0;
  /** The sum of those blasts' chances of going off. */
  detonations = 0;
  oursBeside = 0;
  /** The enemies that may end the turn here. */
  readonly visitors: Enemy[] = [];

  damage(hits: Hits): number {
    return this.attacks * hits.attack + this.blasts * hits.blast;
  }
}

/** Orders for some of the robots in a patch, and what each further order would add to them. */
export class Plan {
  private readonly spots: (Spot | undefined)[];

  constructor(readonly forecast: Forecast) {
    const { torus } = forecast.patch;
    this.spots = Array<Spot | undefined>(torus.size);
    for (const enemy of forecast.enemies) {
      this.at(enemy.cell).visitors.push(enemy);
      for (let direction = 0; direction < 4; direction++) {
        if (enemy.odds[MOVE + direction]! < NEGLIGIBLE) continue;
        this.at(torus.neighbour(enemy.cell, direction)).visitors.push(enemy);
      }
    }
  }

  at(cell: number): Spot {
    return (this.spots[cell] ??= new Spot());
  }

  /** Our robots never run into each other. */
  allows(order: Order): boolean {
    if (this.at(order.to).holder || this.at(order.cell).holder) return false;
    return order.to === order.from || this.at(order.from).holder?.from !== order.to;
  }

  add(order: Order): void {
    this.mark(order, order, 1);
  }

  remove(order: Order): void {
    this.mark(order, null, -1);
  }

  /** By how much our expected lead after the turn would grow with this order. */
  gain(order: Order): number {
    const enemies = (order.enemies ??= this.enemiesTouchedBy(order));
    let gain = -this.friendsHitBy(order);
    for (const enemy of enemies) gain += WEIGHTS.aggression * this.enemyValue(enemy);
    this.add(order);
    for (const enemy of enemies) gain -= WEIGHTS.aggression * this.enemyValue(enemy);
    gain += this.friendsHitBy(order) + this.ownValue(order) + this.huddling(order);
    this.remove(order);
    return gain;
  }

  private mark(order: Order, holder: Order | null, count: number): void {
    const { torus } = this.forecast.patch;
    this.at(order.to).holder = holder;
    this.at(order.cell).holder = holder;
    if (order.target >= 0) this.at(order.target).attacks += count;
    if (order.action === EXPLODE) {
      for (const cell of torus.squares[order.cell]!) {
        const spot = this.at(cell);
        spot.blasts += count;
        spot.detonations += count * order.detonation;
      }
    } else {
      for (let direction = 0; direction < 4; direction++) {
        this.at(torus.neighbour(order.cell, direction)).oursBeside += count;
      }
    }
  }

  private enemiesTouchedBy(order: Order): Enemy[] {
    const { torus } = this.forecast.patch;
    const enemies: Enemy[] = [];
    const include = (cell: number): void => {
      for (const enemy of this.at(cell).visitors) if (!enemies.includes(enemy)) enemies.push(enemy);
    };
    include(order.to);
    include(order.cell);
    if (order.action === EXPLODE) torus.squares[order.cell]!.forEach(include);
    else for (let direction = 0; direction < 4; direction++) include(torus.neighbour(order.cell, direction));
    return enemies;
  }

  private ownValue(order: Order): number {
    return order.value(this.forecast, this.at(order.cell).damage(order.hits));
  }

  private friendsHitBy(order: Order): number {
    if (order.target >= 0) return this.friendValue(order.target, order);
    if (order.action !== EXPLODE) return 0;
    let value = 0;
    for (const cell of this.forecast.patch.torus.squares[order.cell]!) value += this.friendValue(cell, order);
    return value;
  }

  private friendValue(cell: number, except: Order): number {
    const { holder } = this.at(cell);
    return holder && holder !== except && holder.cell === cell ? this.ownValue(holder) : 0;
  }

  private huddling(order: Order): number {
    if (order.action === EXPLODE) return 0;
    const { patch, values } = this.forecast;
    const weak = Number(healthOf(order.hp) < FIT);
    let value = 0;
    for (const cell of patch.torus.squares[order.cell]!) {
      const friend = this.spots[cell]?.holder;
      if (!friend || friend === order || friend.cell !== cell || friend.action === EXPLODE) continue;
      value += values.huddle[weak + Number(healthOf(friend.hp) < FIT)]!;
    }
    return value;
  }

  /** What an enemy is expected to be worth to its team after the turn. */
  private enemyValue({ cell, hp, odds }: Enemy): number {
    const { patch } = this.forecast;
    const home = this.at(cell);
    const rammed = home.holder ? EXPOSED.collision : 0;
    let attacking = 0;
    let blocked = 0;
    let value = 0;
    for (let direction = 0; direction < 4; direction++) {
      attacking += odds[ATTACK + direction]!;
      const chance = odds[MOVE + direction]!;
      if (chance < NEGLIGIBLE) continue;
      const to = patch.torus.neighbour(cell, direction);
      if (this.at(to).holder) blocked += chance;
      else value += chance * this.survivorValue(to, hp, EXPOSED);
    }
    if (blocked > 0) value += blocked * this.survivorValue(cell, hp - rammed - EXPOSED.collision, EXPOSED);
    value += attacking * this.survivorValue(cell, hp - rammed, EXPOSED);
    value += odds[HOLD]! * this.survivorValue(cell, hp, GUARDED);
    // Our robots' own values count on its blast, which will not come if we destroy it first.
    const isDefused = odds[EXPLODE]! >= NEGLIGIBLE && home.attacks * EXPOSED.attack >= hp;
    return isDefused ? value - odds[EXPLODE]! * this.blastHarm(cell) : value;
  }

  private survivorValue(cell: number, hp: number, hits: Hits): number {
    const spot = this.at(cell);
    const left = hp - spot.attacks * hits.attack;
    const unblasted = this.standingValue(cell, spot, left);
    if (spot.blasts === 0) return unblasted;
    const blasted = this.standingValue(cell, spot, left - spot.blasts * hits.blast);
    return unblasted + ((blasted - unblasted) * spot.detonations) / spot.blasts;
  }

  private standingValue(cell: number, { oursBeside }: Spot, hp: number): number {
    if (hp <= 0) return 0;
    const { values, patch } = this.forecast;
    if (oursBeside === 0) return values.worth(hp);
    let walls = 0;
    for (let direction = 0; direction < 4; direction++) {
      if (patch.hp[patch.torus.neighbour(cell, direction)]! < 0) walls++;
    }
    const health = healthOf(hp);
    return values.worth(hp) - (oursBeside - 1) * values.gangUp[health]! - walls * values.cornering[health]!;
  }

  private blastHarm(centre: number): number {
    const { patch, values } = this.forecast;
    let harm = 0;
    for (const cell of patch.torus.squares[centre]!) {
      const { holder } = this.at(cell);
      if (holder?.cell !== cell || holder.action === EXPLODE) continue;
      harm += values.worth(holder.hp) - values.worth(holder.hp - holder.hits.blast);
    }
    return harm;
  }
}
