import { TYPES } from '../board.ts';
import { cellsOf } from '../bots/line.ts';
import type { Dungeon } from '../dungeon.ts';

/**
 * The most that can still be gained from any cell, by fetching some prizes in the best order and then leaving, when
 * each step costs the toll of its cell. A set of prizes is a bit mask.
 */
export class Tours {
  private readonly toExit: Float64Array;
  private readonly toPrize: Float64Array[];
  /** For each set and each prize in it: the gain from the moment that this prize is reached. */
  private readonly onward: Float64Array;

  constructor(dungeon: Dungeon, prizes: readonly { cell: number; worth: number }[], tolls: Float64Array) {
    const { maze } = dungeon;
    const exits = cellsOf(dungeon, TYPES.exit);
    this.toExit = maze.costsTo(exits, tolls);
    const short = tolls.slice();
    for (const exit of exits) short[exit] = Infinity;
    this.toPrize = prizes.map(({ cell }) => maze.costsTo([cell], short));
    this.onward = new Float64Array(prizes.length << prizes.length);
    for (let set = 1; set < 1 << prizes.length; set++) {
      for (let prize = 0; prize < prizes.length; prize++) {
        const { cell, worth } = prizes[prize]!;
        if (set & (1 << prize))
          this.onward[set * prizes.length + prize] = worth + this.gain(cell, set ^ (1 << prize));
      }
    }
  }

  gain(cell: number, set: number): number {
    const { toPrize, onward } = this;
    const row = set * toPrize.length;
    let best = -this.toExit[cell]!;
    for (let rest = set; rest !== 0; rest &= rest - 1) {
      const prize = 31 - Math.clz32(rest & -rest);
      const gain = onward[row + prize]! - toPrize[prize]![cell]!;
      if (gain > best) best = gain;
    }
    return best;
  }
}
