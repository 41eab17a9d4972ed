import { COMMANDS } from '../../commands.ts';
import { CLASH_RULES } from '../../rules.ts';
import { ATTACK, EXPLODE, EXPOSED, hitsOn, HOLD, MOVE, opposite } from './actions.ts';
import type { Enemy } from './enemy-model.ts';
import type { Patch } from './patch.ts';
import type { Plan } from './plan.ts';

/** How likely an observation is that an action does not account for. Nothing is ruled out: we may have misread. */
const UNSEEN = 0.3;
const COINCIDENCE = 0.1;
const FRIENDLY_FIRE = 0.05;
const LOOKALIKE = 0.02;
const CONTRADICTION = 0.005;

/** Works out what the enemies did, from the board before and after a turn and from our own orders. */
export class Hindsight {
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
