import { ATTACK, EXPLODE, EXPOSED, GUARDED, type Hits, hitsOn, HOLD, MOVE, opposite } from './actions.ts';
import type { Enemy } from './enemy-model.ts';
import { type Forecast, NEGLIGIBLE } from './forecast.ts';
import { sightFrom } from './patch.ts';
import { FIT, healthOf, type Values, WEIGHTS } from './weights.ts';

/** With fewer enemies expected in its square, a robot does not think of exploding. */
const LEAST_VICTIMS = { weak: 0.5, fit: 1.5 };

/** A cell on which a robot may end the turn. */
interface Fate {
  readonly chance: number;
  /** The chance of each HP that the enemy may leave it. */
  readonly survival: readonly number[];
  readonly outlook: readonly number[];
}

/** One action for one of our robots, with all about it that does not depend on its friends' orders. */
export class Order {
  readonly hits: Hits;
  /** The cell that it moves to, or else its own. */
  to: number;
  /** Where it most likely ends. */
  cell: number;
  /** The cell that it attacks, or -1. */
  target = -1;
  /** The chance that it lives long enough to explode, if that is its action. */
  detonation = 0;
  bonus = 0;
  fates: readonly Fate[] = [];
  /** The enemies whose prospects it changes, once a plan has looked them up. */
  enemies: readonly Enemy[] | undefined = undefined;
  private usualValue: number | undefined = undefined;

  constructor(
    readonly action: number,
    readonly from: number,
    readonly hp: number,
  ) {
    this.hits = hitsOn(action);
    this.to = from;
    this.cell = from;
  }

  /** What the robot is expected to be worth after the turn, if its friends do it this much damage. */
  value(values: Values, friendlyFire: number): number {
    if (friendlyFire > 0) return this.expectation(values, friendlyFire);
    return (this.usualValue ??= this.expectation(values, 0));
  }

  private expectation(values: Values, friendlyFire: number): number {
    let value = this.bonus;
    for (const { chance, survival, outlook } of this.fates) {
      for (let hp = 1; hp + friendlyFire < survival.length; hp++) {
        const share = survival[hp + friendlyFire]!;
        if (share > 0) value += chance * share * (values.worth(hp) + outlook[healthOf(hp)]!);
      }
    }
    return value;
  }
}

/** The chance that the enemies beside a cell deal less than this damage, since attacks come before blasts. */
function outlastsAttacks(forecast: Forecast, cell: number, hp: number, direction = 0): number {
  if (hp <= 0) return 0;
  if (hp > (4 - direction) * EXPOSED.attack) return 1;
  const { patch, enemyAt } = forecast;
  const chance = enemyAt[patch.torus.neighbour(cell, direction)]?.odds[ATTACK + opposite(direction)] ?? 0;
  const missed = (1 - chance) * outlastsAttacks(forecast, cell, hp, direction + 1);
  return chance > 0
    ? missed + chance * outlastsAttacks(forecast, cell, hp - EXPOSED.attack, direction + 1)
    : missed;
}

function move(forecast: Forecast, guard: Order, direction: number): Order {
  const { from, hp } = guard;
  const order = new Order(MOVE + direction, from, hp);
  const to = forecast.patch.torus.neighbour(from, direction);
  const blocked = forecast.blockage(to);
  const fates: Fate[] = [
    { chance: 1 - blocked, survival: forecast.survival(to, hp, EXPOSED), outlook: forecast.outlook(to) },
  ];
  if (blocked > 0) {
    const survival = forecast.survival(from, hp - EXPOSED.collision, EXPOSED);
    fates.push({ chance: blocked, survival, outlook: guard.fates[0]!.outlook });
  }
  order.to = to;
  order.cell = blocked > 0.5 ? from : to;
  order.fates = fates;
  if (direction === forecast.values.heading && healthOf(hp) === FIT)
    order.bonus = WEIGHTS.roam * forecast.values.future;
  return order;
}

export function guardOrder(forecast: Forecast, cell: number): Order {
  const order = new Order(HOLD, cell, forecast.patch.hp[cell]!);
  const survival = forecast.survival(cell, order.hp, GUARDED);
  order.fates = [{ chance: 1, survival, outlook: forecast.outlook(cell) }];
  return order;
}

/** The orders worth weighing for our robot on a cell, starting with a guard. */
export function ordersFor(forecast: Forecast, cell: number): Order[] {
  const { presence, patch } = forecast;
  const guard = guardOrder(forecast, cell);
  const { hp } = guard;
  const orders = [guard];
  if (!sightFrom(patch.torus, cell).some((at) => patch.hp[at]! < 0)) {
    return [guard, move(forecast, guard, forecast.values.heading)];
  }
  const exposed = [
    { chance: 1, survival: forecast.survival(cell, hp, EXPOSED), outlook: guard.fates[0]!.outlook },
  ];
  for (let direction = 0; direction < 4; direction++) {
    const beside = patch.torus.neighbour(cell, direction);
    if (patch.hp[beside]! >= 0 || presence[beside]! < 0.5) orders.push(move(forecast, guard, direction));
    if (presence[beside]! < NEGLIGIBLE && !forecast.enemyAt[beside]) continue;
    const attack = new Order(ATTACK + direction, cell, hp);
    attack.target = beside;
    attack.fates = exposed;
    orders.push(attack);
  }
  const victims = patch.torus.squares[cell]!.reduce((sum, at) => sum + presence[at]!, 0);
  if (victims >= LEAST_VICTIMS[healthOf(hp) === FIT ? 'fit' : 'weak']) {
    const blast = new Order(EXPLODE, cell, hp);
    blast.detonation = outlastsAttacks(forecast, cell, hp);
    orders.push(blast);
  }
  return orders;
}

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

/** Orders for some of the robots in a patch, laid out on its cells. */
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

  /** The order of the robot that most likely ends the turn on a cell, unless it explodes. */
  survivorOn(cell: number): Order | undefined {
    const holder = this.spots[cell]?.holder;
    return holder?.cell === cell && holder.action !== EXPLODE ? holder : undefined;
  }

  /** The enemies whose prospects an order changes. */
  enemiesTouchedBy(order: Order): readonly Enemy[] {
    if (order.enemies) return order.enemies;
    const { torus } = this.forecast.patch;
    const enemies: Enemy[] = [];
    const include = (cell: number): void => {
      for (const enemy of this.at(cell).visitors) if (!enemies.includes(enemy)) enemies.push(enemy);
    };
    include(order.to);
    include(order.cell);
    if (order.action === EXPLODE) torus.squares[order.cell]!.forEach(include);
    else for (let direction = 0; direction < 4; direction++) include(torus.neighbour(order.cell, direction));
    return (order.enemies = enemies);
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
}
