/** The corner is its own mirror, so nothing spawns there. It serves as both ends of the list. */
export const CORNER = 0;

/** The empty cells where a robot may spawn, in the order in which they became empty: a doubly linked ring. */
export class FreeList {
  length = 0;
  private readonly next: number[];
  private readonly previous: number[];

  /** At first it has every cell, row by row. */
  constructor(cells: number) {
    this.next = Array<number>(cells).fill(CORNER);
    this.previous = Array<number>(cells).fill(CORNER);
    for (let cell = 0; cell < cells; cell++) this.append(cell);
  }

  at(index: number): number {
    let cell = this.next[CORNER]!;
    for (let step = 0; step < index; step++) cell = this.next[cell]!;
    return cell;
  }

  append(cell: number): void {
    if (cell === CORNER) return;
    this.link(this.previous[CORNER]!, cell);
    this.link(cell, CORNER);
    this.length++;
  }

  remove(cell: number): void {
    if (cell === CORNER) return;
    this.link(this.previous[cell]!, this.next[cell]!);
    this.length--;
  }

  private link(from: number, to: number): void {
    this.next[from] = to;
    this.previous[to] = from;
  }
}
