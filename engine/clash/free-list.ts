/** The corner is its own mirror, so nothing spawns there. It serves as both ends of the list. */
export const CORNER = 0;

/** The empty cells where a robot may spawn, in the order in which they became empty: a doubly linked ring. */
export class FreeList {
  length = 0;
  private readonly next: Int16Array;
  private readonly previous: Int16Array;

  /** At first it has every cell, row by row. */
  constructor(cells: number) {
    this.next = new Int16Array(cells);
    this.previous = new Int16Array(cells);
    for (let cell = 0; cell < cells; cell++) this.append(cell);
  }

  at(index: number): number {
    const isNearStart = 2 * index < this.length;
    const links = isNearStart ? this.next : this.previous;
    let cell = CORNER;
    for (let steps = isNearStart ? index + 1 : this.length - index; steps > 0; steps--) cell = links[cell]!;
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
