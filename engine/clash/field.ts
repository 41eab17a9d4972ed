import { Phase } from './commands.ts';
import type { ClashBoard, Hit } from './events.ts';
import type { Torus } from './torus.ts';

/** A robot as the rules handle it, with what it is doing this turn. */
export class Robot {
  phase: number = Phase.guard;
  direction = 0;
  /** Whose way it is in, or who is in its way, when its move is blocked. */
  blocker: Robot | null = null;
  /** Its place in this turn's action order. */
  rank = 0;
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
  /** By id, the order in which events are told. */
  robots: Robot[] = [];
  /** In order of spawning, except that a robot that moves goes to the end. */
  roster: Robot[] = [];
  nextId = 0;
  /** Cells in the order in which they were freed. Entries go stale rather than being searched for and removed. */
  private readonly freed: number[] = [];
  private readonly latestEntry: number[] = [];

  constructor(readonly torus: Torus) {
    this.grid = [];
    for (let cell = 0; cell < torus.size; cell++) {
      this.grid.push(null);
      this.free(cell);
    }
  }

  add(player: number, cell: number, hp: number, id = this.nextId): Robot {
    const robot = new Robot(id, player, cell, hp);
    this.nextId = Math.max(this.nextId, id + 1);
    this.grid[cell] = robot;
    this.robots.push(robot);
    this.roster.push(robot);
    return robot;
  }

  /** Puts a cell at the end of the free list. */
  free(cell: number): void {
    this.latestEntry[cell] = this.freed.length;
    this.freed.push(cell);
  }

  /** The empty cells, in the order in which they became empty. The list is only good until the next change. */
  freeList(): readonly number[] {
    const { freed, latestEntry, grid } = this;
    let kept = 0;
    for (let entry = 0; entry < freed.length; entry++) {
      const cell = freed[entry]!;
      if (latestEntry[cell] !== entry || grid[cell]) continue;
      latestEntry[cell] = kept;
      freed[kept++] = cell;
    }
    freed.length = kept;
    return freed;
  }

  removeDestroyed(): void {
    for (const robot of this.roster) {
      if (!robot.killedBy) continue;
      this.grid[robot.cell] = null;
      this.free(robot.cell);
    }
    this.roster = this.roster.filter((robot) => !robot.killedBy);
    this.robots = this.robots.filter((robot) => !robot.killedBy);
  }

  board(): ClashBoard {
    const { torus } = this;
    return {
      width: torus.width,
      height: torus.height,
      units: this.robots.map(({ id, player, cell, hp }) => ({
        id,
        player,
        x: torus.x(cell),
        y: torus.y(cell),
        hp,
      })),
    };
  }
}
