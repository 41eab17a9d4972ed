import type { Random } from '../../../../game/random.ts';
import { EXPLODE } from './actions.ts';
import { Evaluator } from './evaluation.ts';
import type { Forecast } from './forecast.ts';
import { guardOrder, type Order, ordersFor, Plan } from './plan.ts';
import { sightFrom } from './patch.ts';

/** How many friends may change their orders to suit a robot that tries something new. */
const PARTNERS = 2;

export interface Fighter {
  /** Its place in the input. */
  readonly robot: number;
  readonly choices: readonly Order[];
  order: Order;
  /** The friends in its sight. */
  partners: Fighter[];
}

/** A local search for the best orders in one patch. A node is one order weighed against the rest of the plan. */
export class Search {
  readonly plan: Plan;
  readonly fighters: Fighter[] = [];
  private nodes = 0;

  constructor(
    forecast: Forecast,
    private readonly random: Random,
  ) {
    const { patch } = forecast;
    const fighterAt = new Map<number, Fighter>();
    this.plan = new Plan(forecast);
    for (const [robot, cell] of patch.members) {
      const choices = ordersFor(forecast, cell);
      const fighter = { robot, choices, order: choices[0]!, partners: [] };
      this.fighters.push(fighter);
      fighterAt.set(cell, fighter);
    }
    for (const cell of patch.occupied) {
      if (patch.hp[cell]! < 0) continue;
      // A friend that could not be identified gets its order elsewhere, and is taken to stay.
      this.plan.add(fighterAt.get(cell)?.order ?? guardOrder(forecast, cell));
    }
    for (const [cell, fighter] of fighterAt) {
      for (const at of sightFrom(patch.torus, cell)) {
        const friend = patch.hp[at]! > 0 && at !== cell && fighterAt.get(at);
        if (friend) fighter.partners.push(friend);
      }
    }
  }

  /** Whatever the budget, every robot chooses once. */
  run(budget: number): void {
    this.sweep();
    if (this.nodes < budget) this.sweep();
    // A robot with no enemy in sight has only two choices, and nothing to gain from teamwork.
    const team = this.fighters.filter(({ partners, choices }) => partners.length > 0 && choices.length > 2);
    while (team.length > 0 && this.nodes < budget) this.tryTogether(this.random.pick(team));
  }

  private sweep(): void {
    for (const fighter of this.fighters) {
      this.plan.remove(fighter.order);
      this.chooseBest(fighter);
      this.plan.add(fighter.order);
    }
  }

  /** Gives one robot another order and lets its partners answer it, which no robot would find alone. */
  private tryTogether(leader: Fighter): void {
    const { plan, random } = this;
    const idea = random.pick(leader.choices);
    this.nodes++;
    if (idea === leader.order) return;
    const group = [leader, ...this.partnersFor(leader, idea)];
    if (group.length === 1) return;
    const before = group.map(({ order }) => order);
    let gain = 0;
    for (const order of before) {
      plan.remove(order);
      gain -= this.weigh(order, new Evaluator(plan));
    }
    let placed = 0;
    for (const fighter of group) {
      gain += this.chooseBest(fighter, fighter === leader ? [idea] : fighter.choices);
      if (gain === -Infinity) break;
      plan.add(fighter.order);
      placed++;
    }
    if (gain > 0) return;
    for (const { order } of group.slice(0, placed)) plan.remove(order);
    group.forEach((fighter, index) => plan.add((fighter.order = before[index]!)));
  }

  /** Friends that are in the way of an idea, or have an enemy in common with it. */
  private partnersFor(leader: Fighter, idea: Order): Fighter[] {
    const { plan } = this;
    const blasted = idea.action === EXPLODE ? plan.forecast.patch.torus.squares[idea.cell]! : [];
    const enemies = plan.enemiesTouchedBy(idea);
    const inTheWay: Fighter[] = [];
    const allies: Fighter[] = [];
    for (const friend of leader.partners) {
      const { to } = friend.order;
      if (to === idea.to || to === idea.target || blasted.includes(to)) inTheWay.push(friend);
      else if (plan.enemiesTouchedBy(friend.choices[0]!).some((enemy) => enemies.includes(enemy)))
        allies.push(friend);
    }
    return [...inTheWay, ...this.random.shuffle(allies)].slice(0, PARTNERS);
  }

  /** Gives the gain of the order chosen, or -Infinity if the plan has room for none. */
  private chooseBest(fighter: Fighter, choices = fighter.choices): number {
    const evaluator = new Evaluator(this.plan);
    let best = -Infinity;
    for (const order of choices) {
      const gain = this.plan.allows(order) ? this.weigh(order, evaluator) : -Infinity;
      if (gain <= best) continue;
      best = gain;
      fighter.order = order;
    }
    return best;
  }

  private weigh(order: Order, evaluator: Evaluator): number {
    this.nodes++;
    return evaluator.gain(order);
  }
}
