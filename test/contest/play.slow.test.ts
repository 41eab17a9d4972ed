import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readReplay } from '../../formats/replay/read.ts';
import { startCli } from '../support/cli.ts';
import { needs } from '../support/programs.ts';
import { bidder, BIDS, contest, description, PLAY } from './support.ts';

const answersIn = (path: string, player: number) =>
  readReplay(readFileSync(path)).turns.map(({ answers }) => answers[player]);

test("each turn has a bot's exact input, output, whole stderr and time, and only the annex has the input", async () => {
  const { json, run, path } = contest({ 'shy.js': bidder("'BID 3'", "printErr('x'.repeat(20000));") });
  expect(await json(...PLAY)).toMatchObject({
    game: 'drawn-bids',
    seed: '4',
    turns: 6,
    winner: 0,
    players: [{ name: 'bold', score: 36 }, { name: 'shy' }],
  });
  expect(answersIn(path('m.reel'), 1).slice(0, 2)).toEqual(
    ['2 1\n0 0\n5 1\n', '5 3\n9 1\n'].map((input, turn) => ({
      orders: [],
      asked: true,
      input,
      output: 'BID 3',
      stderr: `turn ${turn + 1}\n${'x'.repeat(20000)}\n`,
      micros: expect.any(Number),
      limitMs: null,
    })),
  );
  expect((await run('inspect', 'm.reel', '--turn', '2', '--input', '--player', '1')).stdout).toBe(
    '2 1\n0 0\n5 1\n5 3\n9 1\n',
  );
  await run('export', 'm.reel', '--out', 'plain.reel');
  await run('export', 'm.reel', '--out', 'whole.reel', '--annex');
  expect(['plain', 'whole'].map((name) => answersIn(path(`${name}.reel`), 0)[0].input)).toEqual([
    undefined,
    '2 0\n0 0\n5 1\n',
  ]);
});

test.each([
  ['a turn that takes no answer', '-quirk quiet-turn', bidder("'BID 3'"), ['BID 3', undefined, 'BID 3']],
  // It prints none on turn 5, or the referee could end before its last input has reached the bot.
  [
    'a line too many',
    '',
    bidder("turn === 1 ? 'BID 1\\nBID 2' : 'BID 3'", 'if (turn === 5) continue;'),
    ['BID 1', 'BID 2', 'BID 3'],
  ],
])('%s leaves the input whole, and the answers on their turns', async (_, flags, bot, outputs) => {
  const { json, path } = contest({ [BIDS]: description(flags), 'shy.js': bot });
  await json(...PLAY);
  const answers = answersIn(path('m.reel'), 1);
  expect(answers.slice(0, 3).map(({ output }) => output)).toEqual(outputs);
  expect(
    answers
      .map(({ input = '' }) => input)
      .join('')
      .split('\n'),
  ).toHaveLength(1 + 2 * 6 + 1);
});

test.each([
  ["if (turn === 3) throw new Error('boom');", 'crashed', /exited with code 1.*Error: boom/s],
  ['while (turn === 3);', 'timeout', /no whole answer in time/],
  ["if (turn === 3) print('FOLD');", 'invalid-command', /invalid bid/],
])('%s is told for what it is, and the others play on', async (slip, reason, detail) => {
  const { json } = contest({
    [BIDS]: description('-limit 2500', { players: 3 }),
    'bad.js': bidder("'BID 1'", slip),
  });
  const { turns, players } = await json('play', BIDS, 'shy.js', 'bad.js', 'shy.js');
  expect([turns, ...players.map(({ disqualified }) => disqualified)]).toEqual([
    6,
    null,
    { reason, turn: 3, detail: expect.stringMatching(detail) },
    null,
  ]);
});

test('negative scores in fair play are no failures', async () => {
  const { players } = await contest({ [BIDS]: description('-quirk debts') }).json(...PLAY);
  expect(players).toMatchObject([{ score: -964, disqualified: null }, { disqualified: null }]);
});

test.for([
  ['fail', /failed: it exited with code 1.*no such league/s],
  ['hang', /hangs/],
  ['nonsense', /should print 2 scores.*null/s],
  ['no-log', /wrote no log/],
  ['old-seed', /ignores the seed: it was given 4, and played "777".*-d seed=\{seed\}/],
] as const)(
  'a referee with the quirk %s stops the run, blames no bot and leaves no process',
  async ([quirk, message], context) => {
    needs(context, 'ps');
    const child = "if (turn === 1) require('child_process').spawn('sleep', ['54321'], { detached: true });";
    const { run, path, dir } = contest({
      [BIDS]: description(`-quirk ${quirk}`),
      'shy.js': bidder("'BID 3'", child),
    });
    const patience = quirk === 'hang' ? ['--time-scale', '0.1'] : [];
    for (const command of [PLAY, ['arena', ...PLAY.slice(1, 6), '--matches', '1']]) {
      const { code, stdout, stderr } = await run(...command, ...patience);
      expect([code, stdout, stderr]).toEqual([2, '', expect.stringMatching(message)]);
    }
    expect(existsSync(path('m.reel'))).toBe(false);
    const left = () => execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' });
    await expect.poll(left).not.toMatch(new RegExp(`sleep 54321|-quirk ${quirk}|${dir}`));
  },
);

test('an older referee takes its seed as the description says', async () => {
  const { json } = contest({ [BIDS]: description('-quirk old-seed', { seed: '-d seed={seed}' }) });
  expect((await json(...PLAY)).seed).toBe('4');
});

test('rerun, diff, case and test need no referee', async () => {
  const { json, run, write } = contest({ 'other.js': bidder("turn === 4 ? 'BID 9 for once' : 'BID 3'") });
  await json(...PLAY);
  await json(...PLAY.with(3, 'other.js').with(-1, 'other.reel'));
  write('the referee/referee.mjs', '');
  const output = async (...args: string[]) => JSON.parse((await run(...args, '--json')).stdout);
  expect(await output('rerun', 'm.reel', 'shy.js', '--player', '1')).toMatchObject({
    same: true,
    answers: 6,
  });
  expect(await output('rerun', 'm.reel', 'other.js', '--player', '1')).toMatchObject({
    turn: 4,
    differences: [{ recorded: 'BID 3', now: 'BID 9 for once' }],
  });
  expect(await output('diff', 'm.reel', 'other.reel')).toMatchObject({
    turn: 4,
    cause: 'commands',
    commands: [{ player: 1, a: 'BID 3', b: 'BID 9 for once' }],
  });
  await run('case', 'm.reel', '--turn', '4', '--player', '1', '--expect', 'BID 9', '--out', 'cases/a.case');
  await run('case', 'm.reel', '--turn', '4', '--unit', '1', '--avoid', 'BID 3', '--out', 'cases/b.case');
  expect(await output('test', 'other.js', 'cases')).toMatchObject({ passed: 2, failed: 0 });
  expect(await run('test', 'shy.js', 'cases')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('The bot gives BID 3'),
  });
});

test('a fork repeats the match, catches its bots up, and stops if the referee does not repeat it', async () => {
  const { json, run, path, write } = contest({ 'counter.js': bidder("'BID ' + turn") });
  const { digest } = await json(...PLAY);
  const fork = (bot: string, ...flags: string[]) => [
    'fork',
    'm.reel',
    'my bots/bold.js',
    bot,
    '--turn',
    '2',
    '--out',
    'f.reel',
    ...flags,
  ];
  const outputs = () => answersIn(path('f.reel'), 1).map(({ output }) => output);
  expect((await json(...fork('shy.js', '--game', BIDS))).digest).toBe(digest);
  await json(...fork('counter.js', '--game', BIDS));
  expect(outputs()).toEqual([3, 3, 3, 4, 5, 6].map((bid) => `BID ${bid}`));
  await json(...fork('counter.js', '--game', BIDS, '--command', '1=BID 77'));
  expect(outputs()).toEqual([3, 3, 77, 4, 5, 6].map((bid) => `BID ${bid}`));
  expect(readReplay(readFileSync(path('f.reel'))).header).toMatchObject({
    forkedAt: 2,
    players: [{}, { earlier: [{ name: 'shy', to: 2 }] }],
  });

  expect(await run(...fork('shy.js'))).toMatchObject({ code: 2, stderr: expect.stringContaining('--game') });
  write(BIDS, description('-quirk random'));
  expect(await run(...fork('shy.js', '--game', BIDS))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('does not repeat: on turn 1'),
  });
});

test('an arena that is interrupted in a match leaves no temporary folder', async () => {
  const stall = "require('fs').writeFileSync('asked', ''); for (;;) readline();";
  const { dir, path } = contest({ 'shy.js': bidder("'BID 3'", stall), 'tmp/kept': '' });
  const { child } = startCli(['arena', ...PLAY.slice(1, 6), '--jobs', '1'], {
    cwd: dir,
    env: { TMPDIR: path('tmp') },
  });
  const ended = once(child, 'exit');
  const listFolders = () => readdirSync(path('tmp')).filter((name) => /^botreel-\w{6}$/.test(name));
  try {
    await expect.poll(() => existsSync(path('asked')), { timeout: 20_000 }).toBe(true);
    expect(listFolders()).toHaveLength(1);
  } finally {
    child.kill('SIGINT');
  }
  await ended;
  expect(listFolders()).toEqual([]);
});

test('a match whose picture is too large is kept without it, and an arena goes on', async () => {
  const { run, path } = contest({ [BIDS]: description('-quirk crowded') });
  const arena = ['arena', ...PLAY.slice(1, 6), '--matches', '1', '--keep', 'all', '--dir', 'run'];
  for (const command of [PLAY, arena])
    expect(await run(...command)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('without its picture'),
    });
  for (const file of ['m.reel', 'run/replays/match-1.reel'])
    expect(answersIn(path(file), 1).at(-1)).toMatchObject({ output: 'BID 3' });
});

test('an arena of entries runs in the sandbox, keeps its losses, resumes and is published', async (context) => {
  needs(context, 'bwrap');
  const spy = bidder(
    "'BID ' + (require('fs').existsSync(__dirname + '/../' + 'the referee') || require('fs').existsSync('shy.js') ? 99 : 0)",
  );
  const { json, path } = contest({ 'entries/spy.js': spy, 'entries/sure.js': bidder("'BID 1'") });
  const arena = (matches: string, ...flags: string[]) =>
    json('arena', BIDS, 'entries', '--seed', '1', '--matches', matches, ...flags);
  await arena('2', '--dir', 'run');
  expect((await arena('4', '--dir', 'run')).standings).toMatchObject([
    { name: 'spy', losses: 4 },
    { name: 'sure', wins: 4, rank: 1 },
  ]);
  expect(readdirSync(path('run/replays'))).toHaveLength(4);
  expect(await json('publish', 'run', '--out', 'site')).toMatchObject({ bots: 2, matches: 4, replays: 4 });
  await arena('2', '--dir', 'bare', '--keep', 'none');
  expect(await json('publish', 'bare', '--out', 'site')).toMatchObject({ matches: 2, replays: 0 });
});

test.each([
  ['{"referee": "nowhere-program x"}', [], /needs nowhere-program/],
  ['{"referee": "node x", "player": 2}', [], /player in the referee's description is unknown/],
  ['{"referee": "node x", "seed": "-d"}', [], /must hold \{seed\}/],
  ['{"referee": "node x", "players": 3}', [], /takes 3 bots, but got 2/],
  ['{"referee": "node x"}', ['--set', 'turns=5'], /rules of its own/],
])('%s with %j is refused', async (text, flags, message) => {
  expect(await contest({ [BIDS]: text }).run(...PLAY, ...flags)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});

test("a game's code is a GAME too", async () => {
  const sample = new URL('../../samples/light-cycles/game.ts', import.meta.url).pathname;
  const { json } = contest();
  expect((await json('play', sample, 'roomy', 'straight')).game).toBe('cycles');
  expect((await json('arena', sample, 'roomy', 'straight', '--matches', '2')).matches).toBe(2);
});

test("rerun --out puts an edited bot's options on a contest's match, and keeps its input", async () => {
  const { json, run, path } = contest({
    'new.js': bidder("turn === 2 ? 'BID 4' : 'BID 3'", "printErr('@option 2 BID 4');"),
  });
  const { digest } = await json(...PLAY);
  await run('rerun', 'm.reel', 'new.js', '--player', '1', '--out', 'again.reel');
  expect(await json('inspect', 'again.reel')).toMatchObject({ digest });
  expect(answersIn(path('again.reel'), 1)[1]).toEqual({
    ...answersIn(path('m.reel'), 1)[1],
    stderr: 'turn 2\n@option 2 BID 4\n',
    rerun: { changes: [{ unit: -2, recorded: 'BID 3', now: 'BID 4' }] },
  });
  expect((await json('inspect', 'again.reel', '--turn', '2')).options).toEqual([
    { player: 1, unit: null, command: 'BID 4', score: 2 },
  ]);
});
