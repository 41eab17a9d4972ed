import { expect, test } from 'vitest';
import { conclusion, describeNamesakes, headline } from '../../../engine/arena/sentences.ts';
import { clash } from '../../../engine/games/clash/game.ts';
import { findNamesakes } from '../../../engine/node/arena/roster.ts';

const pairs = (low = 0, high = 1) => [{ bots: ['new', 'old'], winRate: { low, high } }];

test.each([
  [0, 20, 'better', 'new is better than old'],
  [0, 20, 'not-better', 'new is not better than old by 20 Elo'],
  [-10, 0, 'better', 'new is not worse than old by 10 Elo'],
  [-10, 0, 'not-better', 'new is worse than old'],
])('an SPRT of %i against %i that ends as %s says: %s', (elo0, elo1, verdict, words) => {
  const sprt = { elo0, elo1, verdict, llr: 3, bound: 2.94 };
  expect(conclusion({ game: clash }, { sprt, pairs: pairs() })).toContain(`: ${words} (`);
});

test.each([
  [0.51, 0.7, 'new is better'],
  [0.3, 0.49, 'new is worse'],
  [0.49, 0.7, 'do not show'],
])('an interval from %f to %f says: %s', (low, high, words) => {
  expect(conclusion({ game: clash }, { pairs: pairs(low, high) })).toContain(words);
});

test('a run that stopped short says so', () => {
  expect(headline({ game: clash, planned: 120 }, { matches: 1, seed: '4' })).toBe(
    'Clash of Bots, seed 4, stopped after 1 of 120 matches',
  );
});

test('bots are told apart by their paths only if they differ and share a name', () => {
  const bots = (...sources) =>
    ['bot', 'guard', 'bot (2)'].map((name, at) => ({
      name,
      givenName: name.split(' ')[0],
      source: sources[at],
    }));
  expect(describeNamesakes({ namesakes: findNamesakes(bots('a/bot.py', 'guard', 'b/bot.py')) })).toBe(
    'bot is a/bot.py, and bot (2) is b/bot.py. To name a bot, give it as NAME=BOT.',
  );
  expect(findNamesakes(bots('bot.py', 'guard', 'bot.py'))).toEqual([]);
});
