import { Phase } from './commands.ts';
import type { Hit } from './events.ts';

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
  /** When it came to its cell. Only the order counts. */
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

/** Enough for most turns. More fit, but once a squad has had to grow, V8 makes every `add` slower. */
const SQUAD_ROOM = 64;

/** Robots that do or suffer the same. Unlike an array, it keeps its memory from one turn to the next. */
export class Squad {
  size = 0;
  private readonly robots = Array<Robot>(SQUAD_ROOM);

  at(place: number): Robot {
    return this.robots[place]!;
  }

  add(robot: Robot): void {
    this.robots[this.size++] = robot;
  }

  clear(): void {
    this.size = 0;
  }

  dropDestroyed(): void {
    const { size } = this;
    this.clear();
    for (let place = 0; place < size; place++) if (this.at(place).killedBy === null) this.add(this.at(place));
  }

  /** By insertion. For the two or three robots that clash or fall together, `sort` takes longer just to start. */
  sortBy(keyOf: (robot: Robot) => number): void {
    const { robots } = this;
    for (let next = 1; next < this.size; next++) {
      const robot = this.at(next);
      let place = next;
      for (; place > 0 && keyOf(this.at(place - 1)) > keyOf(robot); place--)
        robots[place] = this.at(place - 1);
      robots[place] = robot;
    }
  }
}

/** A squad for each phase. */
export class Lineup {
  readonly guards = new Squad();
  readonly movers = new Squad();
  readonly attackers = new Squad();
  readonly bombs = new Squad();
  private readonly byPhase = [this.guards, this.movers, this.attackers, this.bombs];

  add(robot: Robot): void {
    this.byPhase[robot.phase]!.add(robot);
  }

  clear(): void {
    for (const squad of this.byPhase) squad.clear();
  }
}
