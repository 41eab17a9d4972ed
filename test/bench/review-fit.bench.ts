// Fits the weights of the Clash review, and writes them to engine/games/clash/review/fitted.json. It runs only with BOTREEL_FIT=1.
// It uses seeds below 100,000 and none of the held-out opponents, which are left to the benchmark.
import { writeFileSync } from 'node:fs';
import { test } from 'vitest';
import { clash } from '../../engine/games/clash/game.ts';
import {
  chanceFeatures,
  FEATURE_COUNT,
  featuresOf,
  HORIZON,
  robotWorth,
  standingOf,
} from '../../engine/games/clash/review/evaluation.ts';
import FITTED from '../../engine/games/clash/review/fitted.json';
import { Simulator } from '../../engine/games/clash/review/skirmish.ts';
import { Random } from '../../engine/game/random.ts';
import { maker } from '../engine/games/clash/opponents/roster.ts';
import { boardsOf, leadOn, playOut } from './review/play-outs.ts';

const { rules } = clash;
const simulator = new Simulator(clash.firstBoard(rules, 0n, 2), rules);
const QUICK_BOSS = 'boss:nodes=0';
const BOTS = ['tactician', 'author', 'hunter', 'brawler', 'swarm', 'kamikaze', 'kiter', 'trapper'];
/** Who plays on from a position, for both sides. */
const CONTINUERS = [
  ...Array(5).fill('tactician'),
  'author',
  'author',
  'kiter',
  'trapper',
  'kamikaze',
  QUICK_BOSS,
];

/** The normal equations of a weighted least-squares fit, with a ridge. */
function leastSquares(size: number, ridge: number) {
  const rows = Array.from({ length: size }, (_, row) => new Float64Array(size + 1).fill(ridge, row, row + 1));
  return {
    add(features: ArrayLike<number>, target: number, weight = 1) {
      const used = [...rows.keys()].filter((index) => features[index] !== 0);
      for (const row of used) {
        for (const column of used) rows[row][column] += weight * features[row] * features[column];
        rows[row][size] += weight * features[row] * target;
      }
    },
    solve() {
      rows.forEach((pivot, at) => {
        for (const row of rows.filter((other) => other !== pivot)) {
          const factor = row[at] / pivot[at];
          for (let column = at; column <= size; column++) row[column] -= factor * pivot[column];
        }
      });
      return rows.map((row, at) => row[size] / row[at]);
    },
  };
}

function save(weights: object) {
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
  writeFileSync('engine/games/clash/review/fitted.json', JSON.stringify({ ...FITTED, ...weights }, rounded));
}

// The chance rests on the outlook, so run it again after this: `-t outlook`, and then `-t chance`.
test.runIf(process.env.BOTREEL_FIT)('the outlook', { timeout: 3_600_000 }, () => {
  const random = new Random(1);
  const fit = leastSquares(FEATURE_COUNT, 30);
  const found = new Int16Array(16);
  for (let seed = 1; seed <= 1200; seed++) {
    const names = [0, 1].map(() => random.pick(seed % 8 === 0 ? [QUICK_BOSS, 'guard', 'random'] : BOTS));
    for (const board of boardsOf(names, seed).filter(() => random.below(3) === 0)) {
      const features = new Float64Array(FEATURE_COUNT);
      const field = simulator.setUp(board);
      for (const robot of field.robots()) {
        for (const feature of found.subarray(0, featuresOf(field, robot, rules, found)))
          features[feature] += robot.player === 0 ? 1 : -1;
      }
      const make = maker(random.pick(CONTINUERS));
      fit.add(
        features,
        (playOut(board, [make(), make()], HORIZON, seed) - leadOn(board)) / robotWorth(rules),
      );
    }
  }
  save({ outlook: fit.solve() });
});

test.runIf(process.env.BOTREEL_FIT)('the chance', { timeout: 3_600_000 }, () => {
  const bots = [...BOTS, 'tactician', 'author', 'hunter', QUICK_BOSS];
  const samples = Array.from({ length: 1200 }, (_, index) => {
    const name = bots[index % bots.length];
    const boards = boardsOf([name, name], 10_000 + index);
    const { winner } = clash.judge(boards.at(-1), [null, null], rules);
    const history = boards.slice(0, -1).map((board) => standingOf(simulator.setUp(board), rules));
    return history.map((_, position) => ({
      features: chanceFeatures(history.slice(0, position + 1), rules.turns - position),
      won: winner === null ? 0.5 : 1 - winner,
    }));
  }).flat();
  // Logistic regression, by Newton's method.
  let weights = samples[0].features.map(() => 0);
  for (let round = 0; round < 8; round++) {
    const fit = leastSquares(weights.length, 1);
    for (const { features, won } of samples) {
      const logOdds = features.reduce((sum, feature, index) => sum + feature * weights[index], 0);
      const chance = 1 / (1 + Math.exp(-logOdds));
      const variance = Math.max(chance * (1 - chance), 1e-6);
      fit.add(features, logOdds + (won - chance) / variance, variance);
    }
    weights = fit.solve();
  }
  save({ chance: weights });
});
