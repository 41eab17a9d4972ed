import { describe, expect, test } from 'vitest';
import { eloOf, MarginSample, Sample, sprt, winRateOf } from '../../../engine/arena/statistics.ts';
import { fitRatings } from '../../../engine/arena/standings.ts';
import { Random } from '../../../engine/game/random.ts';

/** Results of pairs of matches with this mean. On a share of the seeds, `tied`, both matches end alike. */
function pairsOf(mean: number, { draws, tied }: { draws: number; tied: number }) {
  const random = new Random(BigInt(Math.round(1e6 * mean + 1e3 * draws + 10 * tied)));
  const uniform = () => random.below(2 ** 30) / 2 ** 30;
  const drawRate = Math.min(draws, 2 * mean, 2 * (1 - mean));
  const match = () => {
    const luck = uniform();
    return luck < drawRate ? 0.5 : Number(luck < mean + drawRate / 2);
  };
  return () => (uniform() < tied ? match() : (match() + match()) / 2);
}

function sampleOf(size: number, next: () => number) {
  const sample = new Sample();
  while (sample.size < size) sample.add(next());
  return sample;
}

const KINDS = [
  { draws: 0, tied: 0 },
  { draws: 0, tied: 1 },
  { draws: 0.3, tied: 0.5 },
  { draws: 0.9, tied: 0 },
];

function coverage(mean: number, size: number, kind) {
  const next = pairsOf(mean, kind);
  const intervals = Array.from({ length: 2000 }, () => sampleOf(size, next).estimate());
  return intervals.filter(({ low, high }) => low <= mean && mean <= high).length / intervals.length;
}

describe.each(KINDS)('with $draws draws and $tied of the pairs tied together', (kind) => {
  test('intervals cover the truth, also with few matches or a one-sided pair of bots', () => {
    for (const mean of [0.5, 0.6, 0.9, 0.99]) {
      for (const size of [5, 20, 100]) expect(coverage(mean, size, kind)).toBeGreaterThan(0.925);
    }
  });

  test('with many matches, intervals are no wider than they need be', () => {
    expect(Math.abs(coverage(0.52, 1000, kind) - 0.95)).toBeLessThan(0.02);
  });

  test.each([
    [0, 20],
    [-30, 30],
    [0, 100],
  ])('the SPRT of %i against %i Elo errs at most 1 time in 20', (elo0, elo1) => {
    const errorRate = (elo: number, wrong: string) => {
      const next = pairsOf(winRateOf(elo), kind);
      const verdicts = Array.from({ length: 2000 }, () => {
        for (const sample = new Sample(); ; sample.add(next())) {
          const { verdict } = sprt(sample, { elo0, elo1 });
          if (verdict !== 'undecided') return verdict;
        }
      });
      return verdicts.filter((verdict) => verdict === wrong).length / verdicts.length;
    };
    // 5%, and two and a half standard errors of this simulation.
    expect(errorRate(elo0, 'better')).toBeLessThan(0.062);
    expect(errorRate(elo1, 'not-better')).toBeLessThan(0.062);
  });
});

test('a perfect record, a blank one and nothing but draws all leave room for doubt', () => {
  const [lost, drawn, won] = [0, 0.5, 1].map((result) => sampleOf(50, () => result).estimate());
  expect(won).toEqual({ value: 1, low: expect.closeTo(0.915, 2), high: 1 });
  expect(lost).toEqual({ value: 0, low: 0, high: expect.closeTo(0.085, 2) });
  expect(drawn).toEqual({ value: 0.5, low: expect.closeTo(0.464, 2), high: expect.closeTo(0.536, 2) });
});

test('the SPRT ends when every pair is even', () => {
  expect(
    sprt(
      sampleOf(100, () => 0.5),
      { elo0: 0, elo1: 20 },
    ).verdict,
  ).toBe('not-better');
});

test('three wins to one are 191 Elo', () => {
  expect(eloOf(0.75)).toBeCloseTo(190.85, 2);
  expect(winRateOf(eloOf(0.3))).toBeCloseTo(0.3, 10);
});

test('ratings recover the strengths that the results came from', () => {
  const truth = [300, -50, 0, -250];
  const points = truth.map((own) => truth.map((other) => 1e6 * winRateOf(own - other)));
  expect(fitRatings(points)).toEqual(truth.map((rating) => expect.closeTo(rating, 1)));
});

test('an unbeaten bot gets a finite rating', () => {
  const [top, middle, bottom] = fitRatings([
    [0, 1e5, 1e5],
    [0, 0, 1e5],
    [0, 0, 0],
  ]);
  expect(top).toBeGreaterThan(1000);
  expect([top + bottom, middle]).toEqual([expect.closeTo(0, 3), expect.closeTo(0, 3)]);
});

describe('the interval of a margin', () => {
  const random = new Random(5n);
  const uniform = () => (random.below(2 ** 30) + 0.5) / 2 ** 30;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const coverageOf = (draw: () => number, mean: number, size: number) => {
    const covers = () => {
      const sample = new MarginSample();
      for (let count = 0; count < size; count++) sample.add({ margin: draw(), stake: 0, weight: 1 });
      const { low, high } = sample.estimate();
      return low <= mean && mean <= high;
    };
    return Array.from({ length: 3000 }, covers).filter(Boolean).length / 3000;
  };

  test.each([
    ['robots', () => Math.round(-40 + 9 * normal()), -40, [10, 20]],
    ['scores in the millions', () => 3e6 + 50 * normal(), 3e6, [10, 20]],
    ['nearly always a win by 1', () => (uniform() < 0.9 ? 1 : -1), 0.8, [10, 20]],
    ['a long tail', () => -20 * Math.log(uniform()), 20, [10, 20]],
    ['a death on one map in five', () => (uniform() < 0.2 ? -900 : 0) + 40 * normal(), -180, [20, 50]],
  ])('covers the truth for %s, and is no wider than it need be', (_, draw, mean, sizes) => {
    for (const size of sizes) expect(coverageOf(draw, mean, size), `${size} seeds`).toBeGreaterThan(0.925);
    expect(Math.abs(coverageOf(draw, mean, 300) - 0.95)).toBeLessThan(0.02);
  });

  const estimate = (size: number, stake: number) => {
    const sample = new MarginSample();
    for (let count = 0; count < size; count++) sample.add({ margin: 280 + count, stake, weight: 1 });
    return sample.estimate();
  };

  test('is not given for fewer than 10 seeds, or 20 maps', () => {
    const sizes = [estimate(9, 0), estimate(10, 0), estimate(19, 1000), estimate(20, 1000)];
    expect(sizes.map(({ low }) => Number.isFinite(low))).toEqual([false, true, false, true]);
  });

  test('leaves room for a death that no map has shown yet', () => {
    const { value, high } = estimate(50, 1000);
    expect(high - value).toBeCloseTo(60);
  });
});
