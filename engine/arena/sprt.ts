import { type Sample, winRateOf } from './statistics.ts';

/** Of each of the two wrong answers. */
const ERROR_RATE = 0.05;
const BOUND = Math.log((1 - ERROR_RATE) / ERROR_RATE);

/** Is the first bot at most `elo0` ahead of the second, or at least `elo1`? */
export interface Hypotheses {
  elo0: number;
  elo1: number;
}

export interface SprtState extends Hypotheses {
  /** The log-likelihood ratio. The test ends when it reaches `bound` or its negative. */
  llr: number;
  bound: number;
  verdict: 'better' | 'not-better' | 'undecided';
}

/** Wald's sequential probability ratio test, in the normal approximation with the sample's own variance. */
export function sprt({ size, mean, variance }: Sample, { elo0, elo1 }: Hypotheses): SprtState {
  const [low, high] = [winRateOf(elo0), winRateOf(elo1)];
  const lead = mean - (low + high) / 2;
  // A lucky streak also shrinks the sample's variance, and would otherwise count twice.
  const spread = variance + Math.min(lead ** 2, (high - low) ** 2);
  const llr = (size * (high - low) * lead) / spread;
  const verdict = llr >= BOUND ? 'better' : llr <= -BOUND ? 'not-better' : 'undecided';
  return { elo0, elo1, llr, bound: BOUND, verdict };
}
