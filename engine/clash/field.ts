import { Phase } from './commands.ts';
import type { ClashBoard, Hit } from './events.ts';
import { FreeList } from './free-list.ts';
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
  /** Its place in the roster of both players together. Only the order counts. */
  seniority = 0;
  /** 1, or 0 once it has left its cell. */
  onRoster = 1;
  killer = 0;
  killedBy: Hit | 'selfdestruction' | null = null;

  constructor(
    readonly id: number,
    readonly player: number,
    public cell: number,
    public hp: number,
  ) {}
}

/** Who stands where, and the two orderings that chance draws from. */
export class Field {
  readonly grid: (Robot | null)[];
  /** For each player, in order of spawning, except that a robot that moves goes to the end. */
  readonly rosters: Robot[][] = [[], []];
  readonly free: FreeList;
  private spawned: Robot[] = [];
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
    return (this.spawned = this.spawned.filter((robot) => !robot.killedBy));
  }

  /** Takes each of these to its target, all at once. They are in action order. */
  advance(movers: readonly Robot[]): void {
    for (const mover of movers) this.vacate(mover);
    this.closeRanks();
    for (const mover of movers) {
      mover.cell = mover.target;
      this.place(mover);
    }
  }

  /** Frees their cells, in roster order. They stay on the rosters until `closeRanks`. */
  remove(destroyed: Robot[]): void {
    if (destroyed.length > 1) destroyed.sort((a, b) => a.seniority - b.seniority);
    for (const robot of destroyed) this.vacate(robot);
  }

  /** Strikes the robots that have left their cells off the rosters. */
  closeRanks(): void {
    for (const roster of this.rosters) {
      let kept = 0;
      for (let place = 0; place < roster.length; place++) {
        const robot = roster[place]!;
        // Without a branch, which the processor could not predict.
        roster[kept] = robot;
        kept += robot.onRoster;
      }
      while (roster.length > kept) roster.pop();
    }
  }

  private place(robot: Robot): void {
    this.grid[robot.cell] = robot;
    this.free.remove(robot.cell);
    this.rosters[robot.player]!.push(robot);
    robot.onRoster = 1;
    robot.seniority = this.nextSeniority++;
  }

  private vacate(robot: Robot): void {
    this.grid[robot.cell] = null;
    this.free.append(robot.cell);
    robot.onRoster = 0;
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
