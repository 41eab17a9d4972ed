import { DIRECTIONS, Phase } from './commands.ts';
import type { ClashEvent, Hit } from './events.ts';
import { type Field, type Robot, sortFew } from './field.ts';
import type { ClashRules } from './rules.ts';

export type ByPhase = [guards: Robot[], movers: Robot[], attackers: Robot[], bombs: Robot[]];

/**
 * The four phases of a turn. Where the order of robots makes no difference, they go by id,
 * which keeps the events easy to read and small to store.
 */
export class Phases {
  private events: ClashEvent[] | undefined;
  private phase = 0;
  /** In this phase. */
  private destroyed: Robot[] = [];
  /** In this turn. */
  private anyRemoved = false;
  /** For each cell, the first mover that wants it. Empty between turns. */
  private readonly claims: (Robot | null)[];

  constructor(
    private readonly field: Field,
    private readonly rules: ClashRules,
  ) {
    this.claims = Array<Robot | null>(field.torus.size).fill(null);
  }

  /** Every robot has its action set. `inOrder` has those that act in each phase, in action order. */
  play(inOrder: ByPhase, events: ClashEvent[] | undefined): void {
    this.events = events;
    this.anyRemoved = false;
    const doing = events ? this.sortedById() : inOrder;
    this.guard(doing[Phase.guard]);
    this.move(doing[Phase.move], inOrder[Phase.move]);
    this.removeDestroyed();
    this.attack(this.survivors(doing[Phase.attack]));
    this.removeDestroyed();
    this.explode(this.survivors(doing[Phase.explode]));
    this.removeDestroyed();
  }

  private sortedById(): ByPhase {
    const sorted: ByPhase = [[], [], [], []];
    for (const robot of this.field.robots()) sorted[robot.phase]!.push(robot);
    return sorted;
  }

  private guard(guards: readonly Robot[]): void {
    if (!this.events) return;
    for (const { id } of guards) this.events.push({ type: 'guard', phase: Phase.guard, unit: id });
  }

  private move(movers: readonly Robot[], inOrder: readonly Robot[]): void {
    this.phase = Phase.move;
    const anyBlocked = this.findBlockers(inOrder);
    if (this.events) this.tellMoves(movers, this.events);
    if (anyBlocked) for (const mover of movers) if (mover.blocker) this.collide(mover, mover.blocker);
    this.field.advance(inOrder);
  }

  /** Tells whether any move is blocked. */
  private findBlockers(movers: readonly Robot[]): boolean {
    const { claims } = this;
    const { grid } = this.field;
    let anyBlocked = false;
    for (let index = 0; index < movers.length; index++) {
      const mover = movers[index]!;
      const { target } = mover;
      const rival = claims[target] as Robot | null;
      const occupant = grid[target] as Robot | null;
      const isHeld = occupant !== null && (occupant.phase !== Phase.move || occupant.target === mover.cell);
      mover.blocker = isHeld ? occupant : rival;
      if (mover.blocker !== null) anyBlocked = true;
      if (rival === null) claims[target] = mover;
      else rival.blocker ??= mover;
    }
    if (anyBlocked) for (const mover of movers) this.holdUpQueue(mover);
    for (let index = 0; index < movers.length; index++) claims[movers[index]!.target] = null;
    return anyBlocked;
  }

  /** A blocked mover blocks all that are lined up behind it. */
  private holdUpQueue(first: Robot): void {
    for (let ahead = first; ahead.blocker;) {
      const behind = this.claims[ahead.cell];
      if (!behind || behind.blocker) return;
      behind.blocker = ahead;
      ahead = behind;
    }
  }

  private tellMoves(movers: readonly Robot[], events: ClashEvent[]): void {
    const { phase } = this;
    const collisions: ClashEvent[] = [];
    for (const robot of movers) {
      const { id: unit, blocker } = robot;
      const direction = DIRECTIONS[robot.direction]!;
      if (blocker) {
        const cause = this.collisionCause(robot, blocker);
        collisions.push({ type: 'collision', phase, unit, direction, by: blocker.id, cause });
      } else {
        events.push({ type: 'move', phase, unit, direction });
      }
    }
    events.push(...collisions);
  }

  private collisionCause(mover: Robot, blocker: Robot): 'occupied' | 'contested' | 'swap' {
    if (blocker.cell !== mover.target) return 'contested';
    return blocker.phase === Phase.move && blocker.target === mover.cell ? 'swap' : 'occupied';
  }

  private collide(mover: Robot, blocker: Robot): void {
    const { collisionDamage } = this.rules;
    const occupant = this.field.grid[mover.target];
    this.hit(mover, blocker, 'collision', collisionDamage);
    if (!occupant) return;
    // Moves happen one by one, so an occupant that leaves earlier in the action order gets away.
    const hasLeft = occupant.phase === Phase.move && !occupant.blocker && occupant.rank < mover.rank;
    if (!hasLeft) this.hit(occupant, mover, 'collision', collisionDamage);
  }

  private attack(attackers: readonly Robot[]): void {
    const phase = (this.phase = Phase.attack);
    const { grid } = this.field;
    if (this.events) {
      for (const robot of attackers) {
        const target = grid[robot.target]?.id ?? null;
        this.events.push({
          type: 'attack',
          phase,
          unit: robot.id,
          direction: DIRECTIONS[robot.direction]!,
          target,
        });
      }
    }
    for (const robot of attackers) {
      const victim = grid[robot.target];
      if (victim) this.hit(victim, robot, 'attack', this.rules.attackDamage);
    }
  }

  private explode(bombs: readonly Robot[]): void {
    const phase = (this.phase = Phase.explode);
    const { grid, torus } = this.field;
    for (const bomb of bombs) {
      this.events?.push({ type: 'explosion', phase, unit: bomb.id });
      this.destroy(bomb, bomb, 'selfdestruction');
    }
    for (const bomb of bombs) {
      for (const cell of torus.squares[bomb.cell]!) {
        const victim = grid[cell];
        if (victim && victim !== bomb) this.hit(victim, bomb, 'explosion', this.rules.explosionDamage);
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
    if (victim.hp <= 0 && !victim.killedBy) this.destroy(victim, by, cause);
  }

  /** The robot stays on its cell until the phase ends. */
  private destroy(robot: Robot, by: Robot, cause: Robot['killedBy']): void {
    robot.killer = by.id;
    robot.killedBy = cause;
    this.destroyed.push(robot);
  }

  private removeDestroyed(): void {
    if (this.destroyed.length === 0) return;
    if (this.events) this.tellDeaths(this.events);
    this.field.remove(this.destroyed);
    this.destroyed = [];
    this.anyRemoved = true;
  }

  /** The command of a robot that an earlier phase destroyed is dropped. */
  private survivors(robots: readonly Robot[]): readonly Robot[] {
    return this.anyRemoved ? robots.filter((robot) => !robot.killedBy) : robots;
  }

  private tellDeaths(events: ClashEvent[]): void {
    for (const { id, killer, killedBy } of sortFew(this.destroyed, (robot) => robot.id)) {
      events.push({ type: 'death', phase: this.phase, unit: id, by: killer, cause: killedBy! });
    }
  }
}
