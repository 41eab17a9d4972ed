import { isMonster, TYPES } from '../board.ts';
import { type Dungeon, NOTHING, type State } from '../dungeon.ts';
import type { Prizes } from './prizes.ts';
import { Tours } from './tours.ts';

/** One way to weigh things up. No single one suits every map, so the solver tries several. */
export interface Temper {
  /** What 1 HP is worth, in points. */
  hpWorth: number;
  /** How much of the full price it expects to pay for monsters ahead; spells and potions often lower it. */
  fear: number;
  /** How much of a monster's price it gets back for a kill, as the way may lead past it again. */
  zeal: number;
  /** In points, what it is worth to keep a line for being the best on its cell. */
  curiosity: number;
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
export class Guide {
  private readonly tours: Tours;
  /** For each monster, what it costs to take 1 HP off it with attack 0. */
  private readonly prices: number[];
  private readonly cells: number[];

  constructor(
    private readonly dungeon: Dungeon,
    private readonly prizes: Prizes,
    private readonly temper: Temper,
  ) {
    const { maze, rules, entities, entityAt } = dungeon;
    const { hpWorth, fear } = temper;
    const pain = (index: number): number => hpWorth * rules.monsters[entities[index]!.type]!.damage;
    const blow = Math.max(1, rules.attacks[0]!.damage);
    this.cells = entities.map((entity) => maze.cell(entity));
    this.prices = entities.map(({ type }, index) =>
      isMonster(type) ? (fear * (rules.turnCost + pain(index))) / blow : 0,
    );
    const tolls = new Float64Array(maze.size).fill(rules.turnCost);
    for (let cell = 0; cell < maze.size; cell++) {
      for (const index of dungeon.threats[cell]!) {
        tolls[cell]! +=
          index === entityAt[cell] ? this.prices[index]! * entities[index]!.hp : fear * pain(index);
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
    const { dungeon, temper } = this;
    // A health potion that is no prize was not counted on, but it was no gift either: it was there for later.
    if (dungeon.entities[index]!.type === TYPES.health && !this.prizes.bits[index]) {
      return (-GRAIN * temper.hpWorth * dungeon.rules.potions.health * 0.5) | 0;
    }
    return (GRAIN * temper.zeal * this.prices[index]! * amount) | 0;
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
    return (credit + GRAIN * (state.score + gain + this.temper.hpWorth * strength)) | 0;
  }
}
