import { CLASH_RULES } from '../../rules.ts';
import { EXPOSED } from './actions.ts';
import { WEIGHTS } from './weights.ts';

/** One attack destroys a dying robot, and one blast a frail one. */
export const HEALTHS = ['dying', 'frail', 'fit'] as const;
export const FIT = HEALTHS.indexOf('fit');

export type ByHealth<T> = Readonly<Record<(typeof HEALTHS)[number], T>>;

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
