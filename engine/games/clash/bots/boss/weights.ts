import { CLASH_RULES } from '../../rules.ts';
import { EXPOSED } from './actions.ts';

/** What the boss values, in HP. Fitted by playing matches, so a small one may be mostly chance. */
export const WEIGHTS = {
  /** What a robot is worth beyond its HP: for being alive, and for outliving one attack or one blast. */
  worth: { life: 4.15, survivesAttack: 1.05, survivesBlast: 1.35 },
  /** How much an enemy's loss counts beside one of our own. */
  aggression: 0.7,
  /** For ending the turn near an enemy: by our robot's health, then by the enemy's. */
  stance: {
    dying: {
      dying: { beside: 0.35, diagonal: 0.8, near: -0.1 },
      frail: { beside: -0.55, diagonal: -0.4, near: -0.05 },
      fit: { beside: -1.35, diagonal: -0.75, near: -0.05 },
    },
    frail: {
      dying: { beside: -0.1, diagonal: 0.25, near: 0.35 },
      frail: { beside: -0.35, diagonal: -0.4, near: 0.05 },
      fit: { beside: 0.05, diagonal: -0.3, near: 0.2 },
    },
    fit: {
      dying: { beside: 1.1, diagonal: 0.75, near: 0.4 },
      frail: { beside: 1.6, diagonal: 0.55, near: -0.1 },
      fit: { beside: 0.55, diagonal: 0, near: 0.1 },
    },
  },
  /** For each of our robots after the first that ends beside the same enemy. */
  gangUp: { dying: 0.7, frail: 1.2, fit: 1.4 },
  /** For each side on which an enemy in a fight is walled in by its own team. */
  cornering: { dying: 0.05, frail: 0.5, fit: 0 },
  /** For each enemy after the first that ends beside our robot. A dying one has more to blow up. */
  surrounded: { dying: 0.85, frail: -0.15, fit: -0.95 },
  /** For having an empty cell to flee to. */
  exit: { dying: 1.95, frail: 0.2, fit: 0.7 },
  /** For two of our robots that one blast could hit. */
  huddle: -0.25,
  /** For a fit robot with no enemy near, to go and look for one. */
  roam: 0.1,
  /** With this many turns left, all but being alive counts half. */
  endgameTurns: 1.85,
  learning: { rate: 0.35, inertia: 0.55 },
};

/** One attack destroys a dying robot, and one blast a frail one. */
export const HEALTHS = ['dying', 'frail', 'fit'] as const;
export const FIT = HEALTHS.indexOf('fit');

type ByHealth<T> = Readonly<Record<(typeof HEALTHS)[number], T>>;

/** An index into `HEALTHS`. */
export function healthOf(hp: number): number {
  return hp > EXPOSED.blast ? 2 : hp > EXPOSED.attack ? 1 : 0;
}

/** On the last turn HP still breaks a tie. */
const TIE_BREAK = 0.02;

/** The weights as they stand on one turn. Lists are by health. */
export class Values {
  /** How much is still to play for: nearly 1 for most of the match, and next to nothing on its last turn. */
  readonly future: number;
  readonly gangUp: readonly number[];
  readonly cornering: readonly number[];
  readonly surrounded: readonly number[];
  readonly exit: readonly number[];
  /** Where our robots like to go when there is nothing to do. */
  readonly heading: number;
  private readonly vigour: readonly number[];

  constructor(turn: number) {
    const turnsLeft = CLASH_RULES.turns - turn;
    // A match that outlasts the usual length may go on for any time.
    this.future = turnsLeft < 0 ? 1 : Math.max(TIE_BREAK, turnsLeft / (turnsLeft + WEIGHTS.endgameTurns));
    const faded = (weights: ByHealth<number>): number[] => HEALTHS.map((name) => weights[name] * this.future);
    const { survivesAttack, survivesBlast } = WEIGHTS.worth;
    this.vigour = faded({ dying: 0, frail: survivesAttack, fit: survivesAttack + survivesBlast });
    this.gangUp = faded(WEIGHTS.gangUp);
    this.cornering = faded(WEIGHTS.cornering);
    this.surrounded = faded(WEIGHTS.surrounded);
    this.exit = faded(WEIGHTS.exit);
    this.heading = Math.floor(turn / CLASH_RULES.spawnEvery) % 2;
  }

  worth(hp: number): number {
    return hp > 0 ? WEIGHTS.worth.life + hp * this.future + this.vigour[healthOf(hp)]! : 0;
  }
}
