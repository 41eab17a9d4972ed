import { Phase } from './commands.ts';
import type { ClashBoard, Hit } from './events.ts';
import { FreeList } from './free-list.ts';
import { Roster } from './roster.ts';
import type { Torus } from './torus.ts';

/** A robot as the rules handle it, with what it is doing this turn. */
export class Robot {
  phase: number = Phase.guard;
  direction = 0;
  /** The cell that lies in that direction. */
  target = 0;
  /** Whose way it is in, or who is in its way, when its move is blocked. */
  blocker: Robot | null = null;
  /** Its place in this turn's action order. */
  rank = 0;
  /** Where its player's roster lists it, or -1 once it is destroyed. */
  entry = -1;
  /** Its place in the roster of both players together. Only the order counts. */
  seniority = 0;
  killer = 0;
  killedBy: Hit | 'selfdestruction' | null = null;

  constructor(
    readonly id: number,
    readonly player: number,
    public cell: number,
    public hp: number,
  ) {}
}

/** Sorts in place by insertion. For the two or three robots that fall together, `sort` takes longer just to start. */
export function sortFew(robots: Robot[], keyOf: (robot: Robot) => number): Robot[] {
  for (let next = 1; next < robots.length; next++) {
    const robot = robots[next]!;
    let place = next;
    for (; place > 0 && keyOf(robots[place - 1]!) > keyOf(robot); place--) robots[place] = robots[place - 1]!;
    robots[place] = robot;
  }
  return robots;
}

/** Who stands where, and the two orderings that chance draws from. */
export class Field {
  readonly grid: (Robot | null)[];
  /** For each player, in order of spawning, except that a robot that moves goes to the end. */
  readonly rosters = [new Roster<Robot>(), new Roster<Robot>()];
  readonly free: FreeList;
  private spawned: Robot[] = [];
  private hasLosses = false;
  private nextId = 0;
  private nextSeniority = 0;

  constructor(readonly torus: Torus) {
    this.grid = Array<Robot | null>(torus.size).fill(null);
    this.free = new FreeList(torus.size);
  }

  add(player: number, cell: number, hp: number, id = this.nextId): Robot {
    const robot = new Robot(id, player, cell, hp);
    this.nextId = Math.max(this.nextId, id + 1);
    this.place(robot);
    this.spawned.push(robot);
    return robot;
  }

  /** By id, the order in which events are told. */
  robots(): readonly Robot[] {
    if (this.hasLosses) this.spawned = this.spawned.filter((robot) => !robot.killedBy);
    this.hasLosses = false;
    return this.spawned;
  }

  /** Takes the unblocked ones among these to their targets, all at once. They are in action order. */
  advance(movers: readonly Robot[]): void {
    for (let index = 0; index < movers.length; index++) {
      const mover = movers[index]!;
      if (!mover.blocker) this.vacate(mover.cell);
    }
    for (let index = 0; index < movers.length; index++) {
      const mover = movers[index]!;
      if (mover.blocker) continue;
      mover.cell = mover.target;
      this.place(mover);
    }
  }

  /** Frees their cells, in roster order. */
  remove(destroyed: Robot[]): void {
    this.hasLosses = true;
    sortFew(destroyed, (robot) => robot.seniority);
    for (const robot of destroyed) {
      this.vacate(robot.cell);
      robot.entry = -1;
    }
  }

  private place(robot: Robot): void {
    this.grid[robot.cell] = robot;
    this.free.remove(robot.cell);
    this.rosters[robot.player]!.putLast(robot);
    robot.seniority = this.nextSeniority++;
  }

  private vacate(cell: number): void {
    this.grid[cell] = null;
    this.free.append(cell);
  }

  board(): ClashBoard {
    const { torus } = this;
    return {
      width: torus.width,
      height: torus.height,
      units: this.robots().map(({ id, player, cell, hp }) => ({
        id,
        player,
        x: torus.x(cell),
        y: torus.y(cell),
        hp,
      })),
    };
  }
}
