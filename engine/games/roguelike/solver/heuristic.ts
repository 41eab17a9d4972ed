import { bestOf } from '../../../lists.ts';
import { isMonster, TYPES } from '../board.ts';
import { cellsOf } from '../bots/line.ts';
import { type Dungeon, NOTHING, type State } from '../dungeon.ts';

/**
 * The most that can still be gained from any cell, by fetching some prizes in the best order and then leaving, when
 * each step costs the toll of its cell. A set of prizes is a bit mask.
 */
class Tours {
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

/** Tours take time and memory for every set of prizes. */
const MOST_PRIZES = 11;
const MOST_WITH_HEALTH = 10;

/** Up to `count` of the cells, as far from each other as can be. */
function spreadOut({ maze, start }: Dungeon, cells: number[], count: number): number[] {
  const chosen: number[] = [];
  while (chosen.length < Math.min(count, cells.length)) {
    const gap = (cell: number): number =>
      Math.min(...[start.cell, ...chosen].map((other) => maze.stepsTo(other)[cell]!));
    chosen.push(bestOf(cells, gap)!);
  }
  return chosen;
}

/** The potions that the search steers by, as the bits of a set. It still picks up others that lie on its way. */
export class Prizes {
  readonly score: number[];
  readonly health: number[];
  /** For each entity its bit, or 0. */
  readonly bits: number[];
  readonly all: number;
  private readonly freeTours: Tours;
  private readonly otherScore: number;

  constructor(dungeon: Dungeon) {
    const { maze, rules, entities, start } = dungeon;
    const reachable = (type: number): number[] =>
      cellsOf(dungeon, type).filter((cell) => maze.stepsTo(start.cell)[cell]! < Infinity);
    this.score = spreadOut(dungeon, reachable(TYPES.score), MOST_PRIZES);
    this.health = spreadOut(dungeon, reachable(TYPES.health), MOST_WITH_HEALTH - this.score.length);
    const cells = [...this.score, ...this.health];
    const places = entities.map((entity) => cells.indexOf(maze.cell(entity)));
    this.bits = places.map((place) => (place < 0 ? 0 : 1 << place));
    this.all = (1 << cells.length) - 1;
    const worth = rules.potions.score;
    const tolls = new Float64Array(maze.size).fill(rules.turnCost);
    this.freeTours = new Tours(
      dungeon,
      this.score.map((cell) => ({ cell, worth })),
      tolls,
    );
    this.otherScore = (reachable(TYPES.score).length - this.score.length) * worth;
  }

  /** No line gains more from here on, even without monsters. */
  ceiling(cell: number, set: number): number {
    return this.otherScore + this.freeTours.gain(cell, set & ((1 << this.score.length) - 1));
  }
}

/** One way to weigh things up. No single one suits every map, so the solver tries several. */
export interface Weights {
  /** What 1 HP is worth, in points. */
  hpWorth: number;
  /** How much of the full price it expects to pay for monsters ahead; spells and potions often lower it. */
  dangerShare: number;
  /** How much of a monster's price it gets back for a kill, as the way may lead past it again. */
  fightCredit: number;
  /** In points, what it is worth to keep a line for being the best on its cell. */
  diversity: number;
}

/** Ranks and credits are whole numbers, which take no memory of their own, in this fraction of a point. */
export const GRAIN = 16;
/** In HP. */
const MP_WORTH = 1.2;
const BONUS_WORTH = 8;
/** Of a health potion that is still to be fetched. */
const POTION_SHARE = 0.7;
/** A fight is about the monster's cell while the hero is at most this many steps from it. */
const FIGHT_STEPS = 4;

/** What a line has done that its state does not tell at a glance. */
export interface Progress {
  /** The prizes that are left. */
  set: number;
  /** For the damage that it has dealt. */
  credit: number;
  /** The monster that it attacked last, or `NOTHING`. */
  foe: number;
}

/** Guesses how well a line will end, with HP and turns as one currency. */
export class Heuristic {
  private readonly tours: Tours;
  /** For each monster, what it costs to take 1 HP off it with attack 0. */
  private readonly prices: number[];
  private readonly cells: number[];

  constructor(
    private readonly dungeon: Dungeon,
    private readonly prizes: Prizes,
    private readonly weights: Weights,
  ) {
    const { maze, rules, entities, entityAt } = dungeon;
    const { hpWorth, dangerShare } = weights;
    const pain = (index: number): number => hpWorth * rules.monsters[entities[index]!.type]!.damage;
    const blow = Math.max(1, rules.attacks[0]!.damage);
    this.cells = entities.map((entity) => maze.cell(entity));
    this.prices = entities.map(({ type }, index) =>
      isMonster(type) ? (dangerShare * (rules.turnCost + pain(index))) / blow : 0,
    );
    const tolls = new Float64Array(maze.size).fill(rules.turnCost);
    for (let cell = 0; cell < maze.size; cell++) {
      for (const index of dungeon.threats[cell]!) {
        tolls[cell]! +=
          index === entityAt[cell] ? this.prices[index]! * entities[index]!.hp : dangerShare * pain(index);
      }
    }
    const worths = [
      ...prizes.score.map((cell) => ({ cell, worth: rules.potions.score })),
      ...prizes.health.map((cell) => ({ cell, worth: hpWorth * rules.potions.health * POTION_SHARE })),
    ];
    this.tours = new Tours(dungeon, worths, tolls);
  }

  /** For taking `amount` off what is left of an entity. */
  credit(index: number, amount: number): number {
    const { dungeon, weights } = this;
    // A health potion that is no prize was not counted on, but it was no gift either: it was there for later.
    if (dungeon.entities[index]!.type === TYPES.health && !this.prizes.bits[index]) {
      return (-GRAIN * weights.hpWorth * dungeon.rules.potions.health * 0.5) | 0;
    }
    return (GRAIN * weights.fightCredit * this.prices[index]! * amount) | 0;
  }

  rank(state: State, { set, credit, foe }: Progress): number {
    const { tours, dungeon } = this;
    let gain = tours.gain(state.cell, set);
    const steps = foe === NOTHING ? Infinity : dungeon.maze.stepsTo(this.cells[foe]!)[state.cell]!;
    // The tours take every monster for unhurt, so the way through the foe is cheaper than they say.
    if (steps <= FIGHT_STEPS) {
      const price = steps * dungeon.rules.turnCost + this.prices[foe]! * state.left[foe]!;
      gain = Math.max(gain, tours.gain(this.cells[foe]!, set) - price);
    }
    const strength = state.hp + MP_WORTH * state.mp + BONUS_WORTH * state.bonus;
    return (credit + GRAIN * (state.score + gain + this.weights.hpWorth * strength)) | 0;
  }
}
