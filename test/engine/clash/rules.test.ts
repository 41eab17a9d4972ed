import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clash } from '../../../engine/games/clash/game.ts';
import { boardAt } from '../../../engine/replay/board-at.ts';
import { disqualifications } from '../../../engine/match/disqualification.ts';
import { Random } from '../../../engine/game/random.ts';
import { turnsPlayed } from '../../../engine/replay/summary.ts';
import { played, scriptedBot, staged } from '../../support/matches.ts';

test("folding the events gives the engine's board after every turn", async () => {
  const side = fc.integer({ min: 3, max: 9 });
  const rules = fc.record({
    width: side,
    height: side,
    spawnEvery: fc.integer({ min: 1, max: 5 }),
    robotHp: fc.integer({ min: 1, max: 12 }),
    turns: fc.constant(30),
  });
  await fc.assert(
    fc.asyncProperty(fc.bigInt(0n, 2n ** 40n), rules, async (seed, overrides) => {
      const match = await played({ seed, rules: overrides, bots: ['random', `random:seed=${seed}`] });
      const referee = clash.createReferee({ rules: { ...clash.rules, ...overrides }, seed });
      for (const { turn, answers } of match.turns) {
        referee.begin();
        referee.resolve(answers.map(({ orders }) => orders.map(({ command }) => command)));
        expect(boardAt(match, turn)).toEqual(referee.board());
      }
    }),
    { seed: 2, numRuns: 40 },
  );
});

test('events tell their causes', async () => {
  const match = await staged(`
    A:a B:b .   .
    A:c B1:d A:e .
    .   .   .   .
    turn: a MOVE RIGHT, b MOVE LEFT, c ATTACK RIGHT, d GUARD, e ATTACK RIGHT`);
  expect(match.turns[0].events).toEqual(
    expect.arrayContaining([
      { type: 'guard', phase: 0, unit: 3 },
      { type: 'collision', phase: 1, unit: 0, direction: 'RIGHT', by: 1, cause: 'swap' },
      { type: 'attack', phase: 2, unit: 4, direction: 'RIGHT', target: null },
      { type: 'damage', phase: 2, unit: 3, by: 2, cause: 'attack', amount: 1, absorbed: 1 },
      { type: 'death', phase: 2, unit: 3, by: 2, cause: 'attack' },
    ]),
  );
  expect([0.25, 0.5, 0.75].map((position) => match.boardAt(position).units.map(({ hp }) => hp))).toEqual([
    [10, 10, 10, 1, 10],
    [8, 8, 10, 1, 10],
    [8, 8, 10, 10],
  ]);
});

test.each([
  ['GUARD ', { command: 'GUARD' }],
  ['move up going north', { command: 'MOVE UP', message: 'going north' }],
  ['Attack LEFT zażółć', { command: 'ATTACK LEFT', message: 'zażółć' }],
])('%j is a valid line', (line, directive) => {
  expect(clash.protocol.readLine(line)).toEqual([directive]);
});

test.each([
  [' GUARD', /start with a space/],
  ['MOVE  UP', /exactly one space/],
  ['MOVE\tUP', /exactly one space/],
  ['MOVE', /needs a direction/],
  ['MOVE NORTH', /"NORTH" is not one of/],
  ['GUARDx', /"GUARDx" is not GUARD/],
  ['', /empty/],
])('%j is refused with what is wrong', (line, message) => {
  expect(() => clash.protocol.readLine(line)).toThrow(message);
});

const failsOn = (failing: number) =>
  scriptedBot(({ turn, lineCount }) => Array(lineCount).fill(turn === failing ? '?' : 'GUARD'));

test('the turn of a disqualification is not played, but its spawn happens', async () => {
  const match = await played({ bots: ['random', failsOn(5)] });
  expect(match.turns.at(-1)?.events.map(({ type }) => type)).toEqual([
    'disqualification',
    ...Array(8).fill('spawn'),
  ]);
  expect([match.result?.winner, turnsPlayed(match), disqualifications(match)[1]?.turn]).toEqual([0, 4, 5]);
});

test('when both fail on one turn, it is a draw', async () => {
  expect((await played({ bots: [failsOn(2), failsOn(2)] })).result).toMatchObject({
    winner: null,
    scores: [-1, -1],
  });
});

test('a full board stops spawning, and the corner stays free', async () => {
  const { units } = (await played({ bots: ['guard', 'guard'], rules: { width: 3, height: 3 } })).boardAt(100);
  expect(units).toHaveLength(8);
  expect(units.some(({ x, y }) => x === 0 && y === 0)).toBe(false);
});

test('below draws again rather than favour small values', () => {
  const random = new Random(1n);
  const bound = 3 * 2 ** 29;
  const small = Array.from({ length: 6000 }, () => random.below(bound)).filter((value) => value < bound / 3);
  expect(small.length / 6000).toBeCloseTo(1 / 3, 1);
});

test('one seed played twice in one process gives the same replay', async () => {
  expect((await played()).turns).toEqual((await played()).turns);
});
