/** A list in which moving an item to the end takes no search: its earlier entry just goes stale. */
export class Roster<Item extends { entry: number }> {
  private readonly entries: Item[] = [];
  private length = 0;

  putLast(item: Item): void {
    item.entry = this.length;
    this.entries[this.length++] = item;
  }

  /** A copy, without the items whose `entry` was set to -1. */
  list(): Item[] {
    const { entries, length } = this;
    let kept = 0;
    for (let entry = 0; entry < length; entry++) {
      const item = entries[entry]!;
      if (item.entry !== entry) continue;
      item.entry = kept;
      entries[kept++] = item;
    }
    this.length = kept;
    return entries.slice(0, kept);
  }
}
