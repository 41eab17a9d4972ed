import { expect, test } from 'vitest';
import { connectFour as game } from '../../../samples/connect-four/game.ts';
import { played } from '../../support/matches.ts';
import { reviewed } from './support.ts';

const SEED = Number(process.env.BOTREEL_FIRST_SEED ?? 1);
const GAMES = Number(process.env.BOTREEL_GAMES ?? 4);
const MOST_EMPTY = Number(process.env.BOTREEL_EMPTY_CELLS ?? 18);

// A perfect solver that shares nothing with the sample: negamax on bitboards, with seven bits to a column.
const hasFour = (discs: bigint) =>
  [1n, 6n, 7n, 8n].some((step) => {
    const pairs = discs & (discs >> step);
    return (pairs & (pairs >> (2n * step))) !== 0n;
  });
const dropped = (all: bigint, x: number) => (all + (1n << BigInt(7 * x))) & (63n << BigInt(7 * x));
const cellsOf = (all: bigint) => [3, 2, 4, 1, 5, 0, 6].map((x) => dropped(all, x)).filter(Boolean);

/** 1, 0 or -1 for the one to move, as far as it lies between the bounds. */
function solve(own: bigint, all: bigint, low: number, high: number, known: Map<bigint, number[]>): number {
  const cells = cellsOf(all);
  if (cells.length === 0) return 0;
  if (cells.some((cell) => hasFour(own | cell))) return 1;
  const [least, most] = known.get(own + all) ?? [-1, 1];
  if (least >= high || least === most) return least;
  if (most <= low) return most;
  let best = -1;
  for (const cell of cells) {
    if (best < high) best = Math.max(best, -solve(own ^ all, all | cell, -high, -Math.max(low, best), known));
  }
  known.set(own + all, [best > low ? best : least, best < high ? best : most]);
  return best;
}

function valuesBefore(match, turn: number, known) {
  let [own, all] = [0n, 0n];
  for (const { x } of match.boardAt(turn - 1).units) [own, all] = [own ^ all, all | dropped(all, x)];
  return [0, 1, 2, 3, 4, 5, 6].map((x) => {
    const cell = dropped(all, x);
    if (!cell) return -Infinity;
    return hasFour(own | cell) ? 1 : 0 - solve(own ^ all, all | cell, -1, 1, known);
  });
}

const CLAIMS = { wins: 1, draws: 0, loses: -1, lets: -1 };

test(
  'late in a game, a move is listed exactly if it worsens the result, and what is said of it is so',
  { timeout: 600_000 },
  async () => {
    const counts = { moves: 0, worse: 0, wonToLost: 0 };
    for (let seed = SEED, games = 0; games < GAMES; seed++) {
      const match = await played({ game, bots: [`planner:seed=${seed}`, `greedy:seed=${seed}`] });
      if (match.end < 46 - MOST_EMPTY) continue;
      games++;
      const { decisions } = reviewed(game, match);
      const known = new Map();
      for (let turn = match.end; turn > 42 - MOST_EMPTY; turn--) {
        const values = valuesBefore(match, turn, known);
        const [best, given] = [Math.max(...values), values[match.turnAt(turn).events[0].x]];
        const listed = decisions.find((one) => one.turn === turn);
        expect(listed?.grade).toBe(given < best ? 'blunder' : undefined);
        counts.moves++;
        if (!listed) continue;
        counts.worse++;
        counts.wonToLost += Number(best - given === 2);
        expect(values[listed.better]).toBe(best);
        const claims = [...listed.text.matchAll(/olumn (\d) (\w+)/g)];
        expect(claims.map(([, , verb]) => CLAIMS[verb])).toEqual([given, best]);
      }
    }
    expect(counts.worse).toBeGreaterThan(0);
    if (process.env.BOTREEL_GAMES) console.log(counts);
  },
);

test('the chance does not fall back to even where the search proves nothing', async () => {
  const { chances } = reviewed(game, await played({ game, bots: ['planner', 'greedy'], seed: 1 }));
  expect(chances.slice(11, 15)).toEqual([0.5, 0.95, 0.95, 0.95]);
});
