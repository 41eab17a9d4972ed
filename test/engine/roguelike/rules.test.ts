import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boardAt } from '../../../engine/replay/board-at.ts';
import { playMatch } from '../../../engine/match/play.ts';
import { narrate } from '../../../engine/replay/narrate.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { readPlan } from '../../../engine/games/roguelike/orders.ts';
import { play, recordedBot, sketch } from './support.ts';
import { recordingOf } from '../../support/matches.ts';

const ARENA = sketch('@.2#.', '...#.', '..>#H');

describe('orders', () => {
  test('case, spaces, empty parts and leading zeros do not matter, and a message ends at the next ;', () => {
    expect(readPlan(' ;move  03 -0 to the   door ;; Attack\t2 -1 4;')).toEqual([
      { command: 'MOVE 3 0', message: 'to the door' },
      { command: 'ATTACK 2 -1 4' },
    ]);
  });

  test.each([
    [' ; ', 'no order'],
    ['MOVE 1 1; WAIT', '"WAIT" is not MOVE or ATTACK'],
    ['MOVE 1', 'y is missing'],
    ['MOVE 1.5 2', '"1.5" is not a whole number'],
    ['ATTACK 1 2 die', '"die" is not a whole number'],
  ])('%j is invalid as a whole', async (line, detail) => {
    const { result, turns } = await play(recordedBot(line), ARENA);
    expect(result).toMatchObject({
      outcome: 'invalid-command',
      winner: null,
      stats: [{ score: 0, hp: 100 }],
    });
    expect(turns[0].answers[0].failure).toContain(detail);
  });

  test.each([
    ['MOVE 3 0', 'wall'],
    ['MOVE -1 0', 'off-map'],
    ['MOVE 99999999999999999999999 0', 'off-map'],
    ['ATTACK 2 32 -1', 'off-map'],
    ['MOVE 4 2', 'no-way'],
    ['ATTACK 4 2 0', 'no-such-attack'],
    ['ATTACK -1 2 0', 'no-such-attack'],
    ['ATTACK 3 1 0', 'no-monster'],
    ['ATTACK 0 2 0', 'out-of-range'],
    ['ATTACK 3 2 0', 'no-mp'],
  ])('%s wastes one turn: %s', async (order, reason) => {
    const { turns, result } = await play(recordedBot(`${order};MOVE 0 2;MOVE 2 2`), ARENA, {
      hero: { mp: 3 },
    });
    expect(turns[0].events[0]).toMatchObject({ type: 'refusal', reason });
    expect(result?.stats).toEqual([{ score: 975, hp: 100, mp: 3 }]);
  });

  test('the bot is asked again only when its queue is empty, and the running order is recorded', async () => {
    const { turns } = await play(recordedBot('MOVE 0 2 south;MOVE 0 2', 'MOVE 2 2'), ARENA);
    expect(
      turns.map(({ answers: [{ asked, orders }] }) => [asked, orders[0].command, orders[0].message]),
    ).toEqual([
      [true, 'MOVE 0 2', 'south'],
      [false, 'MOVE 0 2', 'south'],
      [false, 'MOVE 0 2', undefined],
      [true, 'MOVE 2 2', undefined],
      [false, 'MOVE 2 2', undefined],
    ]);
  });
});

test('the input has the maze once, and leaves out what is gone', async () => {
  const map = sketch('D@1.H>');
  const bot = recordedBot('MOVE 0 0;MOVE 2 0', 'MOVE 5 0');
  await play(bot, map);
  const maze = map.split('\n').slice(0, 20).join('\n');
  expect(bot.inputs).toEqual([
    `${maze}\n1000\n100 20 1 0\n0 5\n1 3\n2 5\n3 3\n4\n0 10 0 0 2\n1 1 2 0 15\n2 8 4 0 25\n3 7 5 0 0\n`,
    '91 20 2 0\n0 7\n1 5\n2 7\n3 5\n2\n2 8 4 0 25\n3 7 5 0 0\n',
  ]);
});

test('a turn is told in words', async () => {
  const replay = await play(recordedBot('ATTACK 2 2 0;MOVE 3 0'), sketch('@H1>'), {
    attacks: { 2: { damage: 12 } },
  });
  expect([1, 2, 3].flatMap((turn) => narrate(recordingOf(replay), turn).map(({ text }) => text))).toEqual([
    "The hero's fireball hits slime 1 for 12 and spends 2 MP",
    'The turn costs 5',
    'The hero steps east to 1, 0',
    'The hero takes 3 from slime 1',
    'The hero picks up health potion 0: +25 HP',
    'The turn costs 5',
    "The hero's sword hits slime 1, which is in the way, for 5",
    'The hero kills slime 1',
    'The turn costs 5',
  ]);
});

test.each([
  ['escaped', { turns: 2 }, 990],
  ['out-of-turns', { turns: 1 }, 0],
  ['out-of-score', { hero: { score: 10 } }, 0],
  ['out-of-score', { turnCost: 600 }, 0],
])('the outcome is %s under %j', async (outcome, rules, score) => {
  expect((await play('walker', sketch('@.>'), rules)).result).toMatchObject({ outcome, scores: [score] });
});

test.each([
  [{ distance: 'chebyshev' }, 'must be manhattan or euclidean'],
  [{ monsters: { 6: { hp: 0 } } }, 'monsters.6.hp'],
  [{ attacks: { 1: { range: -1 } } }, 'attacks.1.range'],
  [{ attacks: { 4: { range: 1 } } }, 'no rule "attacks.4"'],
])('the rules %j are refused', (rules, message) => {
  expect(() => play('walker', ARENA, rules)).toThrow(message);
});

test("folding the events gives the referee's board, and the replay verifies", async () => {
  const coordinate = fc.integer({ min: 0, max: 8 });
  const order = fc.tuple(
    fc.constantFrom('MOVE', 'MOVE', 'ATTACK 1', 'ATTACK 2', 'ATTACK 3'),
    coordinate,
    coordinate,
  );
  const property = fc.asyncProperty(
    fc.nat(),
    fc.array(order, { minLength: 1, size: 'medium' }),
    async (seed, plan) => {
      const bot = recordedBot(plan.map((words) => words.join(' ')).join(';'));
      const rules = { width: 14, height: 12, turns: 60, distance: seed % 2 ? 'euclidean' : 'manhattan' };
      const replay = await playMatch({ game: roguelike, bots: [bot], seed, rules }).finish();
      const referee = roguelike.createReferee({ rules: replay.header.rules, seed: BigInt(seed) });
      for (const { turn, answers } of replay.turns) {
        referee.resolve([[answers[0].orders[0].command]]);
        expect(boardAt(replay, turn)).toEqual(referee.board());
      }
      expect(verifyReplay(roguelike, recordingOf(replay))).toBeFalsy();
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a replay whose hero walks into a wall, or has none, is damaged', async () => {
  const replay = await play('walker', sketch('@.>'));
  const astray = structuredClone(replay);
  astray.turns[1].events[0].direction = 'south';
  expect(() => recordingOf(astray)).toThrow('damaged at turn 2: the hero steps into a wall');
  replay.header.board.units.pop();
  expect(() => recordingOf(replay)).toThrow('must be the hero');
});
