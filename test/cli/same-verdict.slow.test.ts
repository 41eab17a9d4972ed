// What is written can be read, and every command gives the same verdict.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { readReplay } from '../../formats/replay/read.ts';
import { workspace } from '../support/cli.ts';
import { walkModule } from '../support/walk.ts';

const GAME = ['--game', 'game.mjs'];
const PLAY = ['play', 'walk', 'go', 'stay', '--seed', '5', '--out', 'm.reel', ...GAME];
const ARENA = ['arena', 'walk', 'go', 'stay', '--matches', '2', ...GAME];

/** A Clash bot that runs this before each answer. */
const guard = (before: string, line = "'GUARD'") => `for (let turn = 1; ; turn++) {
  const count = Number(readline());
  for (let line = 0; line < 5 * count; line++) readline();
  ${before};
  for (let robot = 0; robot < count; robot++) print(${line});
}`;

test('a match that outgrows a replay stops in time, names the limit, and leaves a file that opens', async () => {
  const { run } = workspace();
  const rules = ['width=50', 'height=50', 'spawnRounds=20', 'turns=200'].flatMap((rule) => ['--set', rule]);
  expect(
    await run('play', 'clash', 'guard', 'guard', '--seed', '1', ...rules, '--out', 'm.reel'),
  ).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/Turn 156 .* 300 million.* are in m\.reel\.partial/),
  });
  expect((await run('verify', 'm.reel.partial')).stdout).toContain('same events on 155 recorded turns');
});

test('logs are trimmed by their bytes, so that the match ends', async () => {
  const { json, path } = workspace({
    'loud.js': guard("console.error('█'.repeat(60000) + turn)", "'GUARD ' + '█'.repeat(1000)"),
  });
  const args = ['play', 'clash', 'loud.js', 'loud.js', '--seed', '1', '--no-time-limit', '--out', 'm.reel'];
  expect(await json(...args)).toMatchObject({ turns: 100, complete: true });
  const { turns } = readReplay(readFileSync(path('m.reel')));
  expect(turns[0].answers[0].stderr).toHaveLength(60_002);
  expect(turns[99].answers[1].stderr).toMatch(/^\[\d+ characters left out\]\n█+100\n$/);
});

test('a unit may be off the board between two phases', async () => {
  const { run } = workspace({
    'game.mjs': walkModule(`
      firstBoard: () => ({ width: 2, height: 2, units: [0, 1].map((id) => ({ id, player: id, x: 0, y: id, hp: 1 })) }),
      playTurn(board, orders, emit) {
        for (const { unit, command } of orders) if (command === 'GO') emit({ type: 'step', phase: 0, unit });
        for (const { id, x } of board.units) if (x === 2) emit({ type: 'leave', phase: 1, unit: id });
      }`),
  });
  const exportGif = ['export', 'm.reel', '--out', 'm.gif', '--width', '200', ...GAME];
  for (const args of [PLAY, ['verify', 'm.reel', ...GAME], exportGif])
    expect(await run(...args)).toMatchObject({ code: 0 });
});

test.each([
  [
    'a unit ends a turn off the board',
    'rules: { turns: 12, firstAnswerMs: 1, answerMs: 1 }',
    /Turn 9 cannot be recorded: unit 0 is at 9, 0, which is off the board/,
  ],
  [
    'playTurn changes the board itself',
    'playTurn: (board) => board.units[0].x++',
    /changed the board without an event/,
  ],
  [
    'a referee changes the board itself',
    `createReferee({ from }) {
      const board = from?.board ?? this.firstBoard(0, 0, 2);
      return { over: false, board: () => structuredClone(board), begin: () => [[0], [1]], view: () => 1, resolve: () => board.units[0].x++ };
    }`,
    /events do not lead to its referee's board/,
  ],
])('where %s, play and arena both name the slip', async (_, changes, message) => {
  const { run, path } = workspace({ 'game.mjs': walkModule(changes) });
  for (const args of [PLAY, ARENA])
    expect(await run(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(path('m.reel'))).toBe(false);
});

test('a die that a referee rolls in begin is in the input, as the bot saw it', async () => {
  const { run, json, path } = workspace({
    'game.mjs': walkModule(`usesChance: true, createReferee({ seed }) {
      const [random, board] = [new Random(seed), this.firstBoard(0, 0, 2)];
      let die;
      return { over: false, board: () => board, begin: () => ((die = random.below(1000)), [[0], [1]]), view: () => die, resolve() {} };
    }`),
    'echo.js': `for (;;) { const die = readline(); require('fs').appendFileSync('seen', die + '\\n'); print(die); }`,
    'other.js': `for (;;) print(readline());`,
  });
  await json('play', 'walk', 'echo.js', 'other.js', '--seed', '5', '--out', 'm.reel', ...GAME);
  const { input } = await json('inspect', 'm.reel', '--input', '--player', '0', ...GAME);
  expect(input).toBe(readFileSync(path('seen'), 'utf8'));
  expect((await run('rerun', 'm.reel', 'other.js', '--player', '0', ...GAME)).code).toBe(0);
});

test("a game's figures do not overwrite the result's own fields", async () => {
  const stats = 'stats: () => ({ turns: 77, name: 78, winner: 79, disqualified: 80, rank: 81, gold: 82 })';
  const { json } = workspace({ 'game.mjs': walkModule(`players: 1, ${stats}`) });
  expect(await json('play', 'walk', 'go', '--out', 'm.reel', ...GAME)).toMatchObject({
    turns: 6,
    winner: 0,
    gold: 82,
    players: [{ name: 'go', disqualified: null, turns: 77, rank: 1 }],
  });
});

test('a second match is refused a file that one is being recorded to, but not that of a dead one', async () => {
  const { run, start, path, json } = workspace({ 'stuck.js': guard('if (turn === 3) for (;;) readline()') });
  const first = start('play', 'clash', 'stuck.js', 'guard', '--no-time-limit', '--out', 'm.reel');
  await vi.waitFor(
    () => expect(readReplay(readFileSync(path('m.reel.partial'))).turns).toHaveLength(2),
    20_000,
  );
  const second = ['play', 'clash', 'guard', 'guard', '--out', 'm.reel'];
  expect(await run(...second)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Another match is being recorded'),
  });
  expect((await json('inspect', 'm.reel.partial')).turns).toBe(2);
  first.child.kill('SIGKILL');
  await first.done;
  expect((await json(...second)).turns).toBe(100);
});

test('matches that start at once on one seed each get a file of their own', async () => {
  const { run, json, dir } = workspace();
  const bots = ['guard', 'random', 'hunter', 'brawler'];
  const runs = await Promise.all(bots.map((bot) => run('play', 'clash', bot, 'guard', '--seed', '1')));
  const files = runs.map(({ stderr }) => /Saved (.*)\./.exec(stderr)![1]);
  expect(readdirSync(dir).sort()).toEqual(files.toSorted());
  for (const [index, file] of files.entries())
    expect((await json('inspect', file)).players[0].name).toBe(bots[index]);
});
