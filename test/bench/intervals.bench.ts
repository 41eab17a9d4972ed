// How often a margin's interval holds the true mean. Samples are drawn from the seeds of one long arena, whose mean is the truth.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MarginSample, meanOf } from '../../engine/arena/statistics.ts';
import { Random } from '../../engine/game/random.ts';
import { clash } from '../../engine/games/clash/game.ts';
import { workspace } from '../support/cli.ts';
import { root } from '../support/reference.ts';

const SAMPLES = 4000;

test.each([
  ['roguelike pathfinder walker', 600],
  ['roguelike pathfinder solver:nodes=200', 600],
  ['clash brawler hunter', 1200],
  ['clash author tactician', 1200],
  [`pod-race racer rookie --game ${root}samples/pod-race/game.ts`, 1200],
])('%s', async (pairing, matches) => {
  const { json, path } = workspace();
  await json(
    'arena',
    ...pairing.split(' '),
    ...`--matches ${matches} --seed 4242 --keep none --dir run`.split(' '),
  );
  const rows = readFileSync(path('run/results.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const unit = pairing.startsWith('clash') ? clash.margin.of : Number;
  const seeds = Array.from({ length: rows.length / 2 }, (_, seed) => {
    const [[a, b], [c, d]] = rows.slice(2 * seed, 2 * seed + 2).map(({ scores }) => scores.map(unit));
    return b === undefined
      ? { margin: a - c, stake: Math.max(a, c), weight: 1 }
      : { margin: (a - b + d - c) / 2, stake: 0, weight: 1 };
  });
  const truth = meanOf(seeds.map(({ margin }) => margin));
  const random = new Random(1n);
  const covers = (size: number) => {
    const sample = new MarginSample();
    for (let seed = 0; seed < size; seed++) sample.add(random.pick(seeds));
    const { low, high } = sample.estimate();
    return Number.isFinite(low) ? Number(low <= truth && truth <= high) : NaN;
  };
  const shares = [10, 20, 50, 100, 200]
    .map((size) => [size, meanOf(Array.from({ length: SAMPLES }, () => covers(size)))])
    .filter(([, share]) => !Number.isNaN(share));
  console.log(
    `${pairing.split(' --')[0]}: ${shares.map(([size, share]) => `${(100 * share).toFixed(1)}% at ${size}`).join(', ')} (baseline: 95%)`,
  );
  expect(Math.min(...shares.map(([, share]) => share))).toBeGreaterThanOrEqual(0.93);
});
