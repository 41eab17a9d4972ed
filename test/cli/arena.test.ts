import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { ROGUELIKE_MAPS } from '../../engine/games/roguelike/stages.ts';
import { folderContent, guardBot, NUMBERS_GAME, resultsIn } from '../support/arena.ts';
import { workspace } from '../support/cli.ts';
import { needs } from '../support/programs.ts';

const SHORT = ['--set', 'turns=12'];

test('a round robin gives the same results, replays and report with any number of jobs', async () => {
  const { json, path } = workspace();
  const args = ['arena', 'clash', 'random', 'hunter', 'brawler', '--matches', '31', '--seed', '-5', ...SHORT];
  const one = await json(...args, '--jobs', '1', '--dir', 'one');
  expect(await json(...args, '--jobs', '3', '--dir', 'three')).toEqual(one);
  expect(folderContent(path('three'))).toEqual(folderContent(path('one')));

  expect(one).toMatchObject({ game: 'clash', seed: '-5', matches: 93 });
  expect(
    one.standings.map(({ name, wins, draws, losses, failures }) => [name, wins + draws + losses, failures]),
  ).toEqual(['random', 'hunter', 'brawler'].map((name) => [name, 62, 0]));
  expect(one.standings[0].rating).toBeLessThan(one.standings[1].rating);
});

test('the worst loss is the match that play gives on its seed, and only the worst are kept', async () => {
  const { json, path } = workspace();
  const { worstLosses } = await json(
    'arena',
    'clash',
    'random',
    'guard',
    '--seed',
    '1',
    '--matches',
    '60',
    '--dir',
    'd',
    ...SHORT,
  );
  const [{ players, seed, replay, deficit }] = worstLosses;
  const played = await json('play', 'clash', ...players, '--seed', seed, '--out', 'again.reel', ...SHORT);
  expect(await json('inspect', `d/${replay}`)).toEqual(played);
  expect(deficit).toBe(Math.max(...resultsIn(path('d')).map(({ scores: [a, b] }) => Math.abs(a - b))));

  const { replays, report } = folderContent(path('d'));
  expect(replays).toEqual(worstLosses.map((loss) => loss.replay.replace('replays/', '')).sort());
  expect(worstLosses.filter(({ bot }) => bot === 'random')).toHaveLength(5);
  expect(report).toContain(`<a href="${replay}" data-title=`);
});

test('the text shows the seed that was drawn, and intervals', async () => {
  const { code, stdout, stderr } = await workspace().run(
    'arena',
    'clash',
    'guard',
    'guard',
    '--matches',
    '4',
    ...SHORT,
  );
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^Clash of Bots, seed \d+, 4 matches/);
  expect(stdout).toMatch(/guard +guard \(2\) +0 +4 +0 +50.0% \(10.3% to 89.7%\) +0 \(-376 to \+376\)/);
});

test('the SPRT stops early, after the same match with any number of jobs', async () => {
  const { json } = workspace();
  const args = ['--sprt', '--seed', '1', ...SHORT];
  const better = await json('arena', 'clash', 'guard', 'random', ...args, '--jobs', '1');
  expect(await json('arena', 'clash', 'guard', 'random', ...args, '--jobs', '3')).toEqual(better);
  expect(better.sprt.verdict).toBe('better');
  expect(better.matches).toBeLessThan(200);
  expect((await json('arena', 'clash', 'random', 'guard', ...args)).sprt.verdict).toBe('not-better');
  expect((await json('arena', 'clash', 'random', 'guard', ...args, '--matches', '3')).sprt.verdict).toBe(
    'undecided',
  );
});

test('a crash counts against the bot that crashed, from either side, and every failure has its replay', async () => {
  const { json, path } = workspace({ 'second.js': guardBot("if (turn === 2) throw new Error('</samp>')") });
  const summary = await json(
    'arena',
    'clash',
    'guard',
    'second.js',
    '--matches',
    '7',
    '--no-time-limit',
    '--dir',
    'd',
  );
  expect(summary.standings).toEqual([
    { name: 'guard', rank: 1, margin: 2, wins: 7, draws: 0, losses: 0, failures: 0 },
    { name: 'second', rank: 2, margin: -2, wins: 0, draws: 0, losses: 7, failures: 7 },
  ]);
  expect(summary.failureGroups.flatMap(({ examples }) => examples)).toMatchObject(
    Array(7).fill({ bot: 'second', reason: 'crashed', turn: 2 }),
  );
  expect(folderContent(path('d')).replays).toHaveLength(7);
  const { players } = await json('inspect', 'd/replays/match-2.reel');
  expect(players[0]).toMatchObject({ name: 'second', disqualified: { reason: 'crashed' } });
});

test('a bot that answers in time is not timed out because the arena is busy', async (context) => {
  if (process.platform !== 'linux') context.skip('only Linux tells how long a bot waited for a core');
  const { json } = workspace({ 'quick.js': guardBot() });
  const args = [
    '--matches',
    '8',
    '--jobs',
    '8',
    '--set',
    'firstAnswerMs=20000',
    '--set',
    'answerMs=100',
    ...SHORT,
  ];
  expect((await json('arena', 'clash', 'quick.js', 'tactician', ...args)).failureGroups).toEqual([]);
});

test('modules play in an arena, and a warning comes once', async () => {
  const { run } = workspace({
    'mod.mjs': "export default () => (input) => Array(parseInt(input)).fill('GUARD');",
    'chatty.js': guardBot("if (turn === 1) print('GUARD\\n'.repeat(99) + 'GUARD')"),
  });
  const { code, stdout, stderr } = await run(
    'arena',
    'clash',
    'module:mod.mjs',
    'chatty.js',
    '--matches',
    '3',
    '--no-time-limit',
    ...SHORT,
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(/mod +0 +3 +0 +0/);
  expect(stderr.match(/chatty printed more lines/g)).toHaveLength(1);
});

test('Ctrl-C of a parallel arena leaves no bot, even those that ignore EOF and SIGTERM', async (context) => {
  needs(context, 'ps');
  const { start, path } = workspace({
    'stubborn.js': `const linger = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)";
      const child = require('child_process').spawn(process.execPath, ['-e', linger], { stdio: 'ignore', env: {} });
      require('fs').appendFileSync('pids', process.pid + '\\n' + child.pid + '\\n');
      eval(linger);`,
  });
  const { child, done } = start('arena', 'clash', 'stubborn.js', 'guard', '--jobs', '3', '--no-time-limit');
  const pids = () => (existsSync(path('pids')) ? readFileSync(path('pids'), 'utf8').trim().split('\n') : []);
  await vi.waitFor(() => expect(pids()).toHaveLength(6), 40_000);
  child.kill('SIGINT');
  expect((await done).code).toBe(130);
  const living = new RegExp(`^ *(${pids().join('|')}) +[^Z ]`, 'm');
  await vi.waitFor(
    () => expect(String(execFileSync('ps', ['-A', '-o', 'pid=,stat=']))).not.toMatch(living),
    10_000,
  );
  expect(pids()).toHaveLength(6);
});

test('Roguelike bots are compared on the bundled maps, a folder of maps, or generated ones', async () => {
  const { json, path } = workspace({
    'maps/10.txt': ROGUELIKE_MAPS.gauntlet,
    'maps/9.txt': ROGUELIKE_MAPS['first-walk'],
    'maps/README.md': 'My maps',
    'maps/.DS_Store': '\0',
  });
  const bundled = await json('arena', 'roguelike', 'walker');
  expect(bundled.maps.map(({ name }) => name)).toEqual(Object.keys(ROGUELIKE_MAPS));

  const own = await json('arena', 'roguelike', 'walker', 'pathfinder', '--maps', 'maps', '--dir', 'd');
  const { score } = await json('play', 'roguelike', 'pathfinder', '--map', 'gauntlet');
  expect(own.maps).toMatchObject([{ name: '9' }, { name: '10', scores: [0, score] }]);
  expect(own.standings).toMatchObject([
    { wins: 1, losses: 1 },
    { wins: 2, losses: 0 },
  ]);
  expect(folderContent(path('d')).replays).toContain('match-3.reel');
  expect(folderContent(path('d')).replays).not.toContain('match-4.reel');

  const generated = await json('arena', 'roguelike', 'walker', '--matches', '3', '--seed', '7');
  const played = await json('play', 'roguelike', 'walker', '--seed', '7');
  expect(generated.maps).toMatchObject([{ name: 'seed 7', scores: [played.score] }, {}, {}]);
});

test("a game of the user's own gets an arena, and a bug in it ends the run", async () => {
  const { json, run } = workspace({ 'game.mjs': NUMBERS_GAME });
  const args = ['--game', 'game.mjs', '--matches', '8', '--seed', '0'];
  expect(
    (await json('arena', 'numbers', 'two', 'one', 'wrong', ...args, '--dir', 'd')).standings,
  ).toMatchObject([
    { wins: 15, draws: 1 },
    { wins: 8, draws: 1 },
    { losses: 16, failures: 16 },
  ]);
  expect(await run('arena', 'numbers', 'one', 'broken', ...args)).toMatchObject({
    code: 70,
    stderr: expect.stringContaining('a bug in the game'),
  });
});

test.each([
  ['clash guard', /takes 2 to 100 bots, but got 1/],
  ['clash guard nobody', /"nobody" is not a file/],
  ['clash guard ./bad-start', /Cannot start|neither executable/],
  ['clash guard guard --matches 0', /whole number of 1 or more/],
  ['clash guard guard random --sprt', /compares two bots/],
  ['clash guard guard --sprt-elo 5,1', /the lower one first/],
  ['roguelike walker --maps nowhere', /Cannot read nowhere/],
  ['roguelike walker --maps maps', /bad\.txt: /],
  ['clash guard guard --dir bad-start', /is a file/],
])('arena %s is bad usage', async (args, message) => {
  const { run } = workspace({ 'maps/bad.txt': 'no map', 'bad-start': '#!/no/such/program\n' });
  expect(await run('arena', ...args.split(' '))).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
