import type { ClashBoard } from './events.ts';
import { Robot, type Squad } from './robot.ts';
import type { Torus } from './torus.ts';

/**
 * Keeps each cell in one of a few lists, in the order in which the cells joined them.
 * The lists are doubly linked rings in one pair of arrays, and the places after the last cell are their heads.
 */
class CellLists {
  private readonly next: number[];
  private readonly previous: number[];

  /** At first no cell is in any list. */
  constructor(
    private readonly cells: number,
    lists: number,
  ) {
    this.next = Array<number>(cells + lists);
    for (let place = 0; place < cells + lists; place++) this.next[place] = place;
    this.previous = this.next.slice();
  }

  /** Takes the cell out of the list that it is in, and puts it at the end of this one. */
  append(list: number, cell: number): void {
    const { next, previous } = this;
    const before = previous[cell]!;
    const after = next[cell]!;
    next[before] = after;
    previous[after] = before;

    const head = this.cells + list;
    const last = previous[head]!;
    next[last] = previous[head] = cell;
    previous[cell] = last;
    next[cell] = head;
  }

  /** A negative index counts from the end. */
  at(list: number, index: number): number {
    const links = index < 0 ? this.previous : this.next;
    let cell = this.cells + list;
    for (let steps = index < 0 ? -index : index + 1; steps > 0; steps--) cell = links[cell]!;
    return cell;
  }

  /** What the grid has on the first cells of a list. */
  first<T>(list: number, count: number, grid: readonly T[]): T[] {
    const { next } = this;
    const found = Array<T>(count);
    for (let index = 0, cell = this.cells + list; index < count; index++)
      found[index] = grid[(cell = next[cell]!)]!;
    return found;
  }
}

/** It is its own mirror, so nothing spawns there. */
const CORNER = 0;

/** The lists of cells, after one for each player. */
const FREE = 2;
const EMPTY_CORNER = 3;

/** Who stands where, and the two orderings that chance draws from. */
export class Field {
  readonly grid: (Robot | null)[];
  private readonly lists: CellLists;
  private readonly teamSizes = [0, 0];
  private readonly spawned: Robot[] = [];
  private hasLosses = false;
  private nextId = 0;
  private nextSeniority = 0;

  constructor(readonly torus: Torus) {
    this.grid = Array<Robot | null>(torus.size).fill(null);
    this.lists = new CellLists(torus.size, EMPTY_CORNER + 1);
    for (let cell = 0; cell < torus.size; cell++) this.vacate(cell);
  }

  /** How many cells a robot may spawn on. */
  get freeCount(): number {
    const empty = this.torus.size - this.teamSizes[0]! - this.teamSizes[1]!;
    return this.grid[CORNER] ? empty : empty - 1;
  }

  /** They count in the order in which they became empty, which at first is row by row. */
  freeCell(index: number): number {
    const { freeCount } = this;
    return this.lists.at(FREE, 2 * index < freeCount ? index : index - freeCount);
  }

  /** A player's robots, in the order in which they came to their cells. */
  teamOf(player: number): Robot[] {
    return this.lists.first(player, this.teamSizes[player]!, this.grid) as Robot[];
  }

  add(player: number, cell: number, hp: number, id = this.nextId): Robot {
    const robot = new Robot(id, player, cell, hp);
    this.nextId = Math.max(this.nextId, id + 1);
    this.place(robot);
    this.spawned.push(robot);
    this.teamSizes[player]!++;
    return robot;
  }

  /** By id, the order in which events are told. */
  robots(): readonly Robot[] {
    const { spawned } = this;
    if (!this.hasLosses) return spawned;
    let alive = 0;
    for (const robot of spawned) if (robot.killedBy === null) spawned[alive++] = robot;
    while (spawned.length > alive) spawned.pop();
    this.hasLosses = false;
    return spawned;
  }

  /** Takes the unblocked ones among these to their targets, all at once. They are in action order. */
  advance(movers: Squad): void {
    for (let place = 0; place < movers.size; place++) {
      const mover = movers.at(place);
      if (mover.blocker !== null) continue;
      // One that follows it may have taken the cell already.
      if (this.grid[mover.cell] === mover) this.vacate(mover.cell);
      mover.cell = mover.target;
      this.place(mover);
    }
  }

  /** Frees their cells, the longest held first. */
  remove(destroyed: Squad): void {
    this.hasLosses = true;
    destroyed.sortBy((robot) => robot.seniority);
    for (let place = 0; place < destroyed.size; place++) {
      const robot = destroyed.at(place);
      this.vacate(robot.cell);
      this.teamSizes[robot.player]!--;
    }
  }

  /** Takes every robot off, so that the field can serve for another position. */
  clear(): void {
    for (const robot of this.robots()) this.vacate(robot.cell);
    while (this.spawned.length > 0) this.spawned.pop();
    this.teamSizes[0] = this.teamSizes[1] = 0;
  }

  private place(robot: Robot): void {
    this.grid[robot.cell] = robot;
    this.lists.append(robot.player, robot.cell);
    robot.seniority = this.nextSeniority++;
  }

  private vacate(cell: number): void {
    this.grid[cell] = null;
    this.lists.append(cell === CORNER ? EMPTY_CORNER : FREE, cell);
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
