import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../../../engine/games/clash/commands.ts';
import { clash } from '../../../engine/games/clash/game.ts';
import { maker } from './opponents/roster.ts';
import { duel, series } from './opponents/series.ts';

const cell = fc.oneof(fc.constant(0), fc.integer({ min: -10, max: 10 }), fc.constantFrom(10, -10, 999, -999));
const square = fc.array(cell, { minLength: 25, maxLength: 25 });

function answersOf(name, opponent, rules = clash.rules) {
  const decide = maker(name)();
  const answers = [];
  const recorded = (view) => answers[answers.push(decide(view)) - 1];
  duel([recorded, maker(opponent)()], 5, rules);
  return answers;
}

describe.each(Object.keys(clash.bots))('%s', (name) => {
  test('plays the same match twice', () => {
    expect(answersOf(name, 'hunter')).toEqual(answersOf(name, 'hunter'));
  });

  test('gives every robot a command, even when the views make no sense together', () => {
    const turns = fc.array(fc.array(square, { maxLength: 8 }), { maxLength: 4 });
    const property = fc.property(turns, (views) => {
      const decide = maker(name)();
      for (const squares of views) {
        const lines = decide({ count: squares.length, square: (robot) => squares[robot] });
        expect(lines.filter((line) => COMMANDS.includes(line))).toHaveLength(squares.length);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test.each([3, 6, 24])('the boss gives valid commands on a board of side %i', (side) => {
  const lines = answersOf('boss', 'hunter', { ...clash.rules, width: side, height: side, turns: 40 }).flat();
  expect(lines.length).toBeGreaterThan(0);
  expect(COMMANDS).toEqual(expect.arrayContaining([...new Set(lines)]));
});

test.each([
  ['tactician', 'random'],
  ['tactician', 'hunter'],
  ['tactician', 'brawler'],
  ['tactician', 'author'],
  ['boss', 'author'],
  ['boss', 'tactician'],
  ['boss', 'gambler'],
])('%s wins a short series against %s', (winner, loser) => {
  expect(series(maker(winner), maker(loser), { seeds: 2 }).wins).toBeGreaterThan(2);
});
