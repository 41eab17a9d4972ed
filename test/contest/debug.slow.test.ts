import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bidder, BIDS, contest, description, PLAY, REFEREE } from './support.ts';

test("diff goes by what the bots read and printed, although the picture shows the bots' names", async () => {
  const { json, run } = contest({
    'the referee/referee.mjs': REFEREE.replace(String.raw`CR\nU1`, String.raw`CR;T\nU2 1 v 1 T $1;1`),
    'twin.js': bidder("'BID 3'"),
    'fixed.js': bidder("turn === 4 ? 'BID 9' : 'BID 3'"),
  });
  await json(...PLAY);
  const diff = async (words: string[]) => {
    await json(...words.with(-1, 'other.reel'));
    return JSON.parse((await run('diff', 'm.reel', 'other.reel', '--json')).stdout);
  };
  expect(await diff(PLAY.with(3, 'twin.js'))).toMatchObject({ same: true });
  expect(await diff(PLAY.with(3, 'fixed.js'))).toMatchObject({ turn: 4, cause: 'commands' });
  expect(await diff(PLAY.with(5, '5'))).toMatchObject({ turn: 0, cause: 'start' });
});

test.each([
  ['crashed', "if (turn === 2) throw new Error('boom');"],
  ['timeout', 'while (turn === 2);'],
  ['invalid-command', "if (turn === 2) print('FOLD');"],
])('a seat that went out before a fork (%s) stays out, for the same reason', async (reason, slip) => {
  const { json } = contest({
    [BIDS]: description('-limit 2500', { players: 3 }),
    'bad.js': bidder("'BID 9'", slip),
  });
  const played = await json('play', BIDS, 'bad.js', 'shy.js', 'shy.js', '--out', 'm.reel');
  const bots = ['shy.js', 'shy.js', 'shy.js'];
  const fork = await json('fork', 'm.reel', ...bots, '--turn', '4', '--game', BIDS, '--out', 'f.reel');
  expect(fork.players[0].disqualified).toEqual({ ...played.players[0].disqualified, reason, turn: 2 });
  expect(fork.players.map(({ score }) => score)).toEqual(played.players.map(({ score }) => score));
});

test('an export as JSON lines opens again, and one without input says how to keep it', async () => {
  const { json, run } = contest();
  const { digest } = await json(...PLAY);
  await run('export', 'm.reel', '--out', 'm.jsonl');
  expect((await json('inspect', 'm.jsonl')).digest).toBe(digest);
  for (const words of [
    'inspect m.jsonl --input',
    'rerun m.jsonl shy.js',
    'case m.jsonl --turn 1 --expect BID --out a.case',
  ])
    expect((await run(...words.split(' '), '--player', '1')).stderr).toMatch(/holds no input.*--annex/);
});

test("a replay is named after the referee, and inspect shows a turn's input", async () => {
  const { json, run, path } = contest();
  await json(...PLAY.slice(0, -2));
  expect(existsSync(path('bids-4.reel'))).toBe(true);
  expect((await run('inspect', 'bids-4.reel', '--turn', '2')).stdout).toMatch(
    /^Turn 2:.*shy .*:\n  input:\n    5 3\n    9 1\n  output:\n    BID 3\n/s,
  );
});

test("a single player's negative score is a score, unless it failed", async () => {
  const { json } = contest({
    'the referee/referee.mjs': REFEREE.replace('.length > 1; turn++', '.length > 0; turn++'),
    [BIDS]: description('-quirk debts', { players: 1 }),
    'bad.js': bidder("'FOLD'"),
  });
  expect(await json('play', BIDS, 'shy.js', '--seed', '4')).toMatchObject({ winner: 0, score: -964 });
  expect(await json('play', BIDS, 'bad.js')).toMatchObject({ winner: null });
});

test('neither an error nor a report offers what a contest lacks', async () => {
  const { json, run, path } = contest();
  expect((await run(...PLAY.with(3, 'author'))).stderr).toBe('"author" is not a file or a program.\n');
  await json('arena', ...PLAY.slice(1, 6), '--matches', '2', '--dir', 'run');
  const report = readFileSync(path('run/report.html'), 'utf8');
  expect(['Worst losses', 'botreel review replays'].map((text) => report.includes(text))).toEqual([
    true,
    false,
  ]);
});
