/**
 * Keeps each cell in one of a few lists, in the order in which the cells joined them.
 * The lists are doubly linked rings in one pair of arrays, and the places after the last cell are their heads.
 */
export class CellLists {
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
