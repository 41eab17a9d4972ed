import { EXPLODE, type Hits, MOVE } from './actions.ts';
import type { Enemy } from './enemy-model.ts';
import { type Forecast, NEGLIGIBLE } from './forecast.ts';
import type { Order } from './orders.ts';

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
