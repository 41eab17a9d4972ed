import { expect, test } from 'vitest';
import { Schedule } from '../../engine/arena/schedule.ts';
import { Tally } from '../../engine/arena/tally.ts';
import { defineGame } from '../../engine/game/define-game.ts';
import { amendTurn } from '../../engine/replay/amend.ts';
import { cutClip } from '../../engine/replay/clip.ts';
import { forkMatch } from '../../engine/replay/fork.ts';
import { Inputs } from '../../engine/replay/inputs.ts';
import { reportResult } from '../../engine/replay/report.ts';
import { ending, ranksOf } from '../../engine/replay/summary.ts';
import { verifyReplay } from '../../engine/replay/verify.ts';
import { InputError } from '../../formats/errors.ts';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { played, recordingOf, scriptedBot } from '../support/matches.ts';
import { WALK } from '../support/walk.ts';

const walk = (changes: object) => defineGame({ ...WALK, ...changes } as never);
const saved = (replay) => recordingOf(readReplay(writeReplay(replay)));
const failingOn = (failAt: number) => scriptedBot(({ turn }) => (turn < failAt ? ['GO'] : []), 'frail');

test('a player who is not to move gets no input, and its first answer still gets the long time limit', async () => {
  const game = walk({
    toMove: (_board, _rules, { turn }) => (turn + 1) % 2,
    rules: { turns: 6, firstAnswerMs: 900, answerMs: 9 },
  });
  const asked: number[][] = [];
  const bot = scriptedBot(({ turn, timeLimitMs }) => (asked.push([turn, timeLimitMs]), ['GO']));
  const match = saved(await played({ game, bots: ['stay', bot] }));
  expect(asked).toEqual([
    [2, 900],
    [4, 9],
    [6, 9],
  ]);
  expect(new Inputs(game, match).upTo(6, 1)).toBe('1\n1\n1\n');
  expect([match.result.scores, verifyReplay(game, match)]).toEqual([[0, 3], null]);
});

test("an illegal move disqualifies in the game's words, and neither verify nor a what-if lets one through", async () => {
  const lenient = saved(await played({ game: walk({}), bots: ['go', 'stay'] }));
  const game = walk({
    checkCommand({ units }, { unit, command }) {
      if (command === 'GO' && units[unit].x === 2) throw new InputError('The bridge is out.');
    },
  });
  const match = saved(await played({ game, bots: ['go', 'stay'] }));
  expect(reportResult(match).players[0].disqualified).toEqual({
    reason: 'invalid-command',
    turn: 3,
    detail: 'Its answer was "GO". The bridge is out.',
  });
  expect(verifyReplay(game, match)).toBeNull();
  expect(verifyReplay(game, lenient)).toMatchObject({
    turn: 3,
    text: expect.stringContaining('bridge is out'),
  });
  expect(() => amendTurn(game, lenient, 3, new Map([[0, 'GO']]))).toThrow(
    /no command for unit 0. The bridge is out/,
  );
});

test('chance during the match is the same in what a bot saw, in a clip, in a fork and in a what-if', async () => {
  const game = walk({
    rules: { ...WALK.rules, turns: 8 },
    view: (_board, _player, _rules, { random }) => random.below(2),
    playTurn(_board, orders, emit, _rules, { random }) {
      if (random.below(2) === 1) for (const { unit } of orders) emit({ type: 'step', phase: 0, unit });
    },
  });
  const seen: string[] = [];
  const bot = scriptedBot((question) => ((seen[question.turn - 1] = question.input()), ['GO']));
  const match = saved(await played({ game, bots: [bot, bot], seed: 3 }));
  expect(new Set(seen).size).toBe(2);
  expect(match.turns.map(({ events }) => `${events.length / 2}\n`)).toEqual(seen);
  const clip = saved(cutClip(match, 4, 6));
  expect([verifyReplay(game, clip), new Inputs(game, clip).upTo(6, 0)]).toEqual([
    null,
    seen.slice(3, 6).join(''),
  ]);
  const fork = await forkMatch({ game, replay: clip, turn: 5, bots: [bot, bot] }).finish();
  expect(fork.turns.map(({ events }) => events)).toEqual(match.turns.slice(3).map(({ events }) => events));
  expect(amendTurn(game, match, 8, new Map()).result).toEqual(match.result);
});

test('an event keeps only its declared fields, so a spread order leaves the digest right', async () => {
  const players = new Set();
  const game = walk({
    events: { step: { unit: 'unit', command: 'text' } },
    playTurn(_board, orders, emit) {
      for (const order of orders) players.add({ ...order }.player);
      emit({ type: 'step', phase: 0, ...orders[0] });
    },
  });
  const match = saved(await played({ game, bots: ['go', 'go'] }));
  expect(match.turns[0].events).toEqual([{ type: 'step', phase: 0, unit: 0, command: 'GO' }]);
  expect(verifyReplay(game, match)).toBeNull();
  expect([...players]).toEqual([0, 1]);
});

test('a game takes a range of players, and by default one failure ends it for all', async () => {
  const game = walk({ players: 8, minPlayers: 3 });
  await expect(played({ game, bots: ['go', 'go'] })).rejects.toThrow('takes 3 to 8 bots, but got 2');
  expect((await played({ game, bots: Array(8).fill('go') })).result.scores).toEqual(Array(8).fill(6));
  expect(reportResult(await played({ game, bots: ['go', failingOn(3), 'stay'] }))).toMatchObject({
    turns: 2,
    players: [{ rank: 1 }, { rank: 3 }, { rank: 2 }],
  });
  expect(() => walk({ players: [2, 4] })).toThrow(/for a range, add minPlayers/);
});

test('with playsOn the others go on, the failed bot is stopped, and clips and forks know that it is out', async () => {
  const game = walk({
    players: 3,
    playsOn: true,
    dropOut: (_board, unit, emit) => emit({ type: 'leave', phase: 0, unit }),
  });
  const log: unknown[] = [];
  const frail = {
    name: 'frail',
    start: () => ({
      ask: ({ turn }) => ({ lines: turn < 3 ? ['GO'] : [] }),
      close: () => void log.push('closed'),
    }),
  };
  const steady = scriptedBot(({ turn }) => (log.push(turn), ['GO']));
  const match = saved(await played({ game, bots: [steady, frail, 'stay'] }));
  expect(log).toEqual([1, 2, 3, 'closed', 4, 5, 6]);
  expect(reportResult(match)).toMatchObject({
    turns: 6,
    winner: 0,
    players: [{ rank: 1 }, { rank: 3, disqualified: { turn: 3 } }, { rank: 2 }],
  });
  const clip = saved(cutClip(match, 5, 6));
  expect([verifyReplay(game, match), verifyReplay(game, clip)]).toEqual([null, null]);
  for (const replay of [match, clip]) {
    const fork = await forkMatch({ game, replay, turn: 4, bots: ['go', 'go', 'stay'] }).finish();
    expect(fork.result).toEqual(replay.result);
  }
  const rescued = await forkMatch({ game, replay: match, turn: 2, bots: ['go', 'go', 'stay'] }).finish();
  expect(reportResult(rescued).players[1].disqualified).toBeNull();
  expect((await played({ game, bots: [failingOn(1), failingOn(2), failingOn(4)] })).turns).toHaveLength(4);
});

test('a large world takes fractions, units without HP, and a unit on its far edge', async () => {
  const game = walk({
    firstBoard: () => ({
      width: 16_000,
      height: 9000,
      units: [0, 1].map((id) => ({ id, player: id, x: 15_994, y: 0.25 })),
    }),
  });
  const match = saved(await played({ game, bots: ['go', 'stay'] }));
  expect(match.boardAt(6).units[0]).toEqual({ id: 0, player: 0, x: 16_000, y: 0.25 });
  expect(verifyReplay(game, match)).toBeNull();
});

test.each([
  [0, [5, 9, 5, 1], [1, 2, 3, 4]],
  [1, [5, 9, 5, 1], [2, 1, 2, 4]],
  [null, [7, 7, 3], [1, 1, 3]],
  [null, [5, 4], [1, 1]],
  [null, [0], [1]],
])('with the winner %s and the scores %j, the ranks are %j', (winner, scores, ranks) => {
  expect(ranksOf({ winner, scores })).toEqual(ranks);
});

test('an arena seats every table of bots in every rotation, and compares pairs by rank', () => {
  const schedule = new Schedule({ players: 3, bots: 4, matches: 6, seed: 1n });
  const fixtures = Array.from({ length: schedule.length }, (_, index) => schedule.at(index));
  expect(new Set(fixtures.map(({ seats, seed }) => `${seats.join()} ${seed}`)).size).toBe(24);
  for (const seat of [0, 1, 2]) expect(fixtures.filter(({ seats }) => seats[seat] === 3)).toHaveLength(6);

  const tally = new Tally({ id: 'walk' }, schedule, ['a', 'b', 'c', 'd']);
  for (const { seats } of fixtures) {
    // c and d are equals, behind b, behind a.
    const scores = seats.map((bot) => -Math.min(bot, 2));
    tally.add({
      winner: scores.indexOf(Math.max(...scores)),
      outcome: 'done',
      turns: 1,
      scores,
      failures: [null, null, null],
    });
  }
  const { standings, pairs } = tally.summary();
  expect(standings.map(({ wins, losses }) => [wins, losses])).toEqual([
    [18, 0],
    [6, 12],
    [0, 18],
    [0, 18],
  ]);
  expect(standings[1].meanRank).toBeCloseTo(5 / 3);
  expect(standings[0].rating).toBeGreaterThan(standings[1].rating);
  expect([pairs[0], pairs[5]]).toMatchObject([
    { bots: ['a', 'b'], wins: 12, draws: 0 },
    { bots: ['c', 'd'], wins: 0, draws: 12 },
  ]);
});

test.each([
  [[5, 5], 'Draw'],
  [[5, 5, 5], 'Draw'],
  [[5, 1, 5], 'a and c tie'],
  [[5, 5, 5, 1], '3 players tie'],
])('a match without a winner that ends %j is told as "%s"', (scores, headline) => {
  const players = scores.map((_, player) => ({ name: 'abcd'[player] }));
  const replay = {
    header: { players, position: 0 },
    turns: [],
    result: { winner: null, outcome: 'level', scores },
  };
  expect(ending(replay).headline).toBe(headline);
});
