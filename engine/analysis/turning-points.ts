import { rounded } from './decisions.ts';

/** A few turns in which the chance to win moved a long way. */
export interface TurningPoint {
  from: number;
  to: number;
  /** Player 0's chance before the first of them, and after the last. */
  before: number;
  after: number;
}

const MOST = 3;
const LONGEST = 3;
const LEAST_SWING = 0.1;
/** A longer stretch must swing this much more for each turn, or it would take in turns on which nothing happened. */
const SWING_PER_TURN = 0.02;

/** In the order of the match. `chances` start at the position `start`. */
export function turningPointsOf(chances: readonly number[], start: number): TurningPoint[] {
  const stretches = chances.flatMap((before, index) =>
    chances
      .slice(index + 1, index + 1 + LONGEST)
      .map((after, extra) => ({ from: start + index + 1, to: start + index + 1 + extra, before, after })),
  );
  const swing = ({ from, to, before, after }: TurningPoint): number =>
    rounded(Math.abs(after - before) - SWING_PER_TURN * (to - from));
  const chosen: TurningPoint[] = [];
  for (const stretch of stretches
    .filter((one) => swing(one) >= LEAST_SWING)
    .sort((a, b) => swing(b) - swing(a) || a.to - a.from - (b.to - b.from))) {
    if (chosen.length < MOST && chosen.every(({ from, to }) => stretch.to < from || stretch.from > to))
      chosen.push(stretch);
  }
  return chosen.sort((a, b) => a.from - b.from);
}
