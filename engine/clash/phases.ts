import { DIRECTIONS, Phase } from './commands.ts';
import type { ClashEvent, Hit } from './events.ts';
import type { Field, Robot } from './field.ts';
import type { ClashRules } from './rules.ts';

/**
 * The four phases of a turn. Where the order of robots makes no difference, they go by id,
 * which keeps the events easy to read and small to store.
 */
export class Phases {
  private events: ClashEvent[] | undefined;
  private phase = 0;
  private anyDestroyed = false;
  /** For each cell, the first mover that wants it. Empty between turns. */
  private readonly claims: (Robot | null)[];

  constructor(
    private readonly field: Field,
    private readonly rules: ClashRules,
  ) {
    this.claims = field.grid.map(() => null);
  }

  /** Every robot has its action set. `order` is the action order. */
  play(order: readonly Robot[], events: ClashEvent[] | undefined): void {
    this.events = events;
    this.guard();
    this.move(order);
    this.removeDestroyed();
    this.attack();
    this.removeDestroyed();
    this.explode();
    this.removeDestroyed();
  }

  private guard(): void {
    if (!this.events) return;
    for (const robot of this.field.robots) {
      if (robot.phase === Phase.guard)
        this.events.push({ type: 'guard', phase: Phase.guard, unit: robot.id });
    }
  }

  private move(order: readonly Robot[]): void {
    this.phase = Phase.move;
    const movers = order.filter((robot) => robot.phase === Phase.move);
    if (movers.length === 0) return;
    this.findBlockers(movers);
    if (this.events) this.tellMoves(this.events);
    for (const robot of this.field.robots) {
      if (robot.phase === Phase.move && robot.blocker) this.collide(robot, robot.blocker);
    }
    this.advance(movers.filter((mover) => !mover.blocker));
  }

  private findBlockers(movers: readonly Robot[]): void {
    const { claims } = this;
    for (const mover of movers) {
      const target = this.target(mover);
      const rival = claims[target];
      const occupant = this.field.grid[target];
      const staysOrSwaps =
        occupant && (occupant.phase !== Phase.move || this.target(occupant) === mover.cell);
      mover.blocker = staysOrSwaps ? occupant : (rival ?? null);
      if (rival) rival.blocker ??= mover;
      else claims[target] = mover;
    }
    // A blocked mover holds up the whole queue behind it.
    for (const mover of movers) {
      for (let ahead = mover; ahead.blocker;) {
        const behind = claims[ahead.cell];
        if (!behind || behind.blocker) break;
        behind.blocker = ahead;
        ahead = behind;
      }
    }
    for (const mover of movers) claims[this.target(mover)] = null;
  }

  private tellMoves(events: ClashEvent[]): void {
    const { phase } = this;
    const collisions: ClashEvent[] = [];
    for (const robot of this.field.robots) {
      if (robot.phase !== Phase.move) continue;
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
    if (blocker.cell !== this.target(mover)) return 'contested';
    return blocker.phase === Phase.move && this.target(blocker) === mover.cell ? 'swap' : 'occupied';
  }

  private collide(mover: Robot, blocker: Robot): void {
    const { collisionDamage } = this.rules;
    const occupant = this.field.grid[this.target(mover)];
    this.hit(mover, blocker, 'collision', collisionDamage);
    if (!occupant) return;
    // Moves happen one by one, so an occupant that leaves earlier in the action order gets away.
    const hasLeft = occupant.phase === Phase.move && !occupant.blocker && occupant.rank < mover.rank;
    if (!hasLeft) this.hit(occupant, mover, 'collision', collisionDamage);
  }

  private advance(movers: readonly Robot[]): void {
    const { field } = this;
    for (const mover of movers) {
      field.grid[mover.cell] = null;
      field.free(mover.cell);
    }
    field.roster = field.roster.filter((robot) => robot.phase !== Phase.move || robot.blocker);
    for (const mover of movers) {
      mover.cell = this.target(mover);
      field.grid[mover.cell] = mover;
      field.roster.push(mover);
    }
  }

  private attack(): void {
    const phase = (this.phase = Phase.attack);
    const { robots, grid } = this.field;
    const attackers = robots.filter((robot) => robot.phase === Phase.attack);
    if (this.events) {
      for (const robot of attackers) {
        const target = grid[this.target(robot)]?.id ?? null;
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
      const victim = grid[this.target(robot)];
      if (victim) this.hit(victim, robot, 'attack', this.rules.attackDamage);
    }
  }

  private explode(): void {
    const phase = (this.phase = Phase.explode);
    const { robots, grid, torus } = this.field;
    const bombs = robots.filter((robot) => robot.phase === Phase.explode);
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
    this.anyDestroyed = true;
  }

  private removeDestroyed(): void {
    if (!this.anyDestroyed) return;
    this.anyDestroyed = false;
    for (const { id, killer, killedBy } of this.field.robots) {
      if (killedBy)
        this.events?.push({ type: 'death', phase: this.phase, unit: id, by: killer, cause: killedBy });
    }
    this.field.removeDestroyed();
  }

  private target(robot: Robot): number {
    return this.field.torus.neighbour(robot.cell, robot.direction);
  }
}
