import { DIRECTIONS, Phase } from './commands.ts';
import type { ClashEvent, Hit } from './events.ts';
import type { Field } from './field.ts';
import { Lineup, type Robot, Squad } from './robot.ts';
import type { ClashRules } from './rules.ts';

const idOf = (robot: Robot): number => robot.id;

function collisionCause(mover: Robot, blocker: Robot): 'occupied' | 'contested' | 'swap' {
  if (blocker.cell !== mover.target) return 'contested';
  return blocker.phase === Phase.move && blocker.target === mover.cell ? 'swap' : 'occupied';
}

/**
 * The four phases of a turn. Where the order of robots makes no difference, they go by id,
 * which keeps the events easy to read and small to store.
 */
export class Phases {
  private events: ClashEvent[] | undefined;
  private phase = 0;
  private readonly byId = new Lineup();
  private readonly blocked = new Squad();
  /** In this phase. */
  private readonly destroyed = new Squad();
  /** For each cell, the first mover that wants it. Empty between turns. */
  private readonly claims: (Robot | null)[];

  constructor(
    private readonly field: Field,
    private readonly rules: ClashRules,
  ) {
    this.claims = Array<Robot | null>(field.torus.size).fill(null);
  }

  /** Every robot has its action set, and `inOrder` has them in action order. */
  play(inOrder: Lineup, events: ClashEvent[] | undefined): void {
    this.events = events;
    const lineup = events === undefined ? inOrder : this.sortedById();
    this.guard(lineup.guards);
    this.move(lineup.movers, inOrder.movers);
    this.removeDestroyed(lineup);
    this.attack(lineup.attackers);
    this.removeDestroyed(lineup);
    this.explode(lineup.bombs);
    this.removeDestroyed(lineup);
  }

  private sortedById(): Lineup {
    this.byId.clear();
    for (const robot of this.field.robots()) this.byId.add(robot);
    return this.byId;
  }

  private guard(guards: Squad): void {
    const { events } = this;
    if (events === undefined) return;
    for (let place = 0; place < guards.size; place++)
      events.push({ type: 'guard', phase: Phase.guard, unit: guards.at(place).id });
  }

  private move(movers: Squad, inOrder: Squad): void {
    const { blocked } = this;
    this.phase = Phase.move;
    this.findBlocked(inOrder);
    if (this.events !== undefined) {
      // The damage is the same in any order, but is told in this one.
      blocked.sortBy(idOf);
      this.tellMoves(movers, this.events);
    }
    for (let place = 0; place < blocked.size; place++) this.collide(blocked.at(place));
    this.field.advance(inOrder);
  }

  private findBlocked(movers: Squad): void {
    const { claims, blocked } = this;
    const { grid } = this.field;
    blocked.clear();
    for (let place = 0; place < movers.size; place++) {
      const mover = movers.at(place);
      const occupant = grid[mover.target] as Robot | null;
      const rival = claims[mover.target] as Robot | null;
      mover.blocker = null;
      if (occupant !== null && (occupant.phase !== Phase.move || occupant.target === mover.cell))
        this.block(mover, occupant);
      if (rival === null) {
        claims[mover.target] = mover;
      } else {
        this.block(mover, rival);
        this.block(rival, mover);
      }
    }
    // A blocked mover blocks the one behind it, which joins the squad and so has its own turn here.
    for (let place = 0; place < blocked.size; place++) {
      const behind = claims[blocked.at(place).cell] as Robot | null;
      if (behind !== null) this.block(behind, blocked.at(place));
    }
    for (let place = 0; place < movers.size; place++) claims[movers.at(place).target] = null;
  }

  private block(mover: Robot, blocker: Robot): void {
    if (mover.blocker !== null) return;
    mover.blocker = blocker;
    this.blocked.add(mover);
  }

  private tellMoves(movers: Squad, events: ClashEvent[]): void {
    const { phase, blocked } = this;
    for (let place = 0; place < movers.size; place++) {
      const { id: unit, direction, blocker } = movers.at(place);
      if (blocker === null) events.push({ type: 'move', phase, unit, direction: DIRECTIONS[direction]! });
    }
    for (let place = 0; place < blocked.size; place++) {
      const mover = blocked.at(place);
      const blocker = mover.blocker!;
      const direction = DIRECTIONS[mover.direction]!;
      const cause = collisionCause(mover, blocker);
      events.push({ type: 'collision', phase, unit: mover.id, direction, by: blocker.id, cause });
    }
  }

  private collide(mover: Robot): void {
    const { collisionDamage } = this.rules;
    const occupant = this.field.grid[mover.target] as Robot | null;
    this.hit(mover, mover.blocker!, 'collision', collisionDamage);
    if (occupant === null) return;
    // Moves happen one by one, so an occupant that leaves earlier in the action order gets away.
    const hasLeft = occupant.phase === Phase.move && occupant.blocker === null && occupant.rank < mover.rank;
    if (!hasLeft) this.hit(occupant, mover, 'collision', collisionDamage);
  }

  private attack(attackers: Squad): void {
    const { grid } = this.field;
    this.phase = Phase.attack;
    if (this.events !== undefined) this.tellAttacks(attackers, this.events);
    for (let place = 0; place < attackers.size; place++) {
      const attacker = attackers.at(place);
      const victim = grid[attacker.target] as Robot | null;
      if (victim !== null) this.hit(victim, attacker, 'attack', this.rules.attackDamage);
    }
  }

  private tellAttacks(attackers: Squad, events: ClashEvent[]): void {
    const { phase, field } = this;
    for (let place = 0; place < attackers.size; place++) {
      const attacker = attackers.at(place);
      const direction = DIRECTIONS[attacker.direction]!;
      const target = field.grid[attacker.target]?.id ?? null;
      events.push({ type: 'attack', phase, unit: attacker.id, direction, target });
    }
  }

  private explode(bombs: Squad): void {
    const phase = (this.phase = Phase.explode);
    const { grid, torus } = this.field;
    for (let place = 0; place < bombs.size; place++) {
      const bomb = bombs.at(place);
      this.events?.push({ type: 'explosion', phase, unit: bomb.id });
      this.destroy(bomb, bomb, 'selfdestruction');
    }
    for (let place = 0; place < bombs.size; place++) {
      const bomb = bombs.at(place);
      for (const cell of torus.squares[bomb.cell]!) {
        const victim = grid[cell] as Robot | null;
        if (victim !== null && victim !== bomb)
          this.hit(victim, bomb, 'explosion', this.rules.explosionDamage);
      }
    }
  }

  private hit(victim: Robot, by: Robot, cause: Hit, damage: number): void {
    const amount = victim.phase === Phase.guard ? Math.floor(damage / this.rules.guardDivisor) : damage;
    const absorbed = damage - amount;
    victim.hp -= amount;
    this.events?.push({
      type: 'damage',
      phase: this.phase,
      unit: victim.id,
      by: by.id,
      cause,
      amount,
      absorbed,
    });
    if (victim.hp <= 0 && victim.killedBy === null) this.destroy(victim, by, cause);
  }

  /** The robot stays on its cell until the phase ends. */
  private destroy(robot: Robot, by: Robot, cause: Robot['killedBy']): void {
    robot.killer = by.id;
    robot.killedBy = cause;
    this.destroyed.add(robot);
  }

  /** Their commands for the later phases are dropped. */
  private removeDestroyed({ attackers, bombs }: Lineup): void {
    const { destroyed, phase } = this;
    if (destroyed.size === 0) return;
    if (this.events !== undefined) this.tellDeaths(this.events);
    this.field.remove(destroyed);
    destroyed.clear();
    if (phase < Phase.attack) attackers.dropDestroyed();
    if (phase < Phase.explode) bombs.dropDestroyed();
  }

  private tellDeaths(events: ClashEvent[]): void {
    const { destroyed, phase } = this;
    destroyed.sortBy(idOf);
    for (let place = 0; place < destroyed.size; place++) {
      const { id, killer, killedBy } = destroyed.at(place);
      events.push({ type: 'death', phase, unit: id, by: killer, cause: killedBy! });
    }
  }
}
