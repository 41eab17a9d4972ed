import { COMMANDS } from '../../commands.ts';
import { cuesFor, CUES_PER_ACTION, firstGuesses } from './motives.ts';
import type { Patch } from './patch.ts';
import { WEIGHTS } from './weights.ts';

/** An enemy in sight, and what we expect of it. */
export interface Enemy {
  readonly cell: number;
  readonly hp: number;
  /** The chance of each action. */
  readonly odds: readonly number[];
  readonly cues: readonly number[];
}

/** Not worth the time to correct. */
const SMALL_ERROR = 0.005;

function normalise(shares: number[]): number[] {
  let total = 0;
  for (const share of shares) total += share;
  for (let index = 0; index < shares.length; index++) shares[index]! /= total;
  return shares;
}

/** The opponent's habits: a softmax over the cues of each action, fitted during the match by AdaGrad. */
export class EnemyModel {
  private readonly weights = firstGuesses();
  /** For each cue, the sum of its squared errors. A cue that has been corrected often moves slowly. */
  private readonly experience = new Float64Array(this.weights.length).fill(WEIGHTS.learning.inertia);

  predict(patch: Patch, cell: number): Enemy {
    const cues = cuesFor(patch, cell);
    const shares: number[] = [];
    for (let action = 0; action < COMMANDS.length; action++) {
      let logOdds = 0;
      for (let cue = action * CUES_PER_ACTION; cue < (action + 1) * CUES_PER_ACTION; cue++) {
        logOdds += this.weights[cues[cue]!]!;
      }
      shares.push(Math.exp(logOdds));
    }
    return { cell, hp: -patch.hp[cell]!, odds: normalise(shares), cues };
  }

  /** We never see an action, only how well each would explain what followed. */
  learn({ odds, cues }: Enemy, likelihoods: readonly number[]): void {
    const hindsight = normalise(odds.map((chance, action) => chance * likelihoods[action]!));
    for (let action = 0; action < COMMANDS.length; action++) {
      const error = hindsight[action]! - odds[action]!;
      if (Math.abs(error) < SMALL_ERROR) continue;
      for (let index = action * CUES_PER_ACTION; index < (action + 1) * CUES_PER_ACTION; index++) {
        const cue = cues[index]!;
        this.experience[cue]! += error * error;
        this.weights[cue]! += (WEIGHTS.learning.rate * error) / Math.sqrt(this.experience[cue]!);
      }
    }
  }
}
