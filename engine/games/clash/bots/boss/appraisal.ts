import { EXPLODE } from './actions.ts';
import type { Enemy } from './enemy-model.ts';
import { enemyValue } from './enemy-value.ts';
import type { Order } from './orders.ts';
import type { Plan } from './plan.ts';
import { WEIGHTS } from './weights.ts';

/** Weighs further orders against a plan. It is only good until that plan changes. */
export class Appraisal {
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
