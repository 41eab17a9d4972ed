import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cliPath, workspace } from '../support/cli.ts';
import { needs } from '../support/programs.ts';

const PLAY = ['play', 'clash', 'author', 'author'];

test('play and inspect print the same result', async () => {
  const { json } = workspace();
  const result = await json(...PLAY, '--seed', '-5', '--out', 'm.reel');
  const player = { robots: expect.any(Number), hp: expect.any(Number), disqualified: null };
  expect(result).toMatchObject({
    game: 'clash',
    seed: '-5',
    turns: 100,
    digest: expect.stringMatching(/^[\da-f]{32}$/),
  });
  expect(result.players).toEqual([
    { name: 'author', rank: 1, ...player },
    { name: 'author (2)', rank: 2, ...player },
  ]);
  expect(await json('inspect', 'm.reel')).toEqual(result);
});

test('without timings, the same seed gives the same bytes', async () => {
  const { run, path } = workspace();
  await run(...PLAY, '--seed=-9223372036854775808', '--no-timings', '--out', 'a.reel');
  await run(...PLAY, '--seed', '-9223372036854775808', '--no-timings', '--out', 'b.reel');
  expect(readFileSync(path('a.reel'))).toEqual(readFileSync(path('b.reel')));
});

test('a drawn seed is shown and repeats the match, and no earlier replay is overwritten', async () => {
  const { json, dir } = workspace();
  const { seed, digest } = await json(...PLAY);
  expect((await json(...PLAY, '--seed', seed)).digest).toBe(digest);
  expect(readdirSync(dir).sort()).toEqual([`clash-${seed}-2.reel`, `clash-${seed}.reel`]);
});

test('rules come from a file as people save it, and --set wins over it', async () => {
  const rules = '\ufeff{\r\n  // short\r\n  "turns": 9,\r\n  "robotHp": 50,\r\n}\r\n';
  const { json } = workspace({ 'rules.json': Buffer.from(rules, 'utf16le') });
  const result = await json('play', 'clash', 'guard', 'guard', '--rules', 'rules.json', '--set', 'turns=2');
  expect(result).toMatchObject({ turns: 2, players: [{ hp: 100 }, { hp: 100 }] });
});

test.each([
  [['play', 'chess', 'a', 'b'], /no game "chess". Choose from clash/],
  [['play', 'clash', 'author'], /takes 2 bots, but got 1/],
  [[...PLAY, '--seed', '9223372036854775808'], /seed "9223372036854775808" is not a whole number/],
  [[...PLAY, '--time-scale', '0'], /number above 0/],
  [[...PLAY, '--set', 'turn=5'], /no rule "turn". Choose from/],
  [[...PLAY, '--set', 'turns=ten'], /"turns" must be a number/],
  [[...PLAY, '--set', 'width=2'], /width in the rules must be a whole number from 3 to 100/],
  [[...PLAY, '--set', '__proto__.x=1'], /no rule "__proto__"/],
  [[...PLAY, '--rules', 'bad.json'], /bad.json: This is not valid JSON on line 2/],
  [[...PLAY, '--out', 'nowhere/m.reel'], /Cannot write nowhere\/m.reel: there is no such file or folder/],
  [[...PLAY, '--out', '.'], /it is a folder/],
  [['play', 'clash', 'bot.js', 'guard', '--out', 'bot.js'], /overwrite bot.js, but it is not a replay/],
  [[...PLAY, '--out', 'bot.js'], /overwrite bot.js, but it is not a replay/],
  [['map', 'generate', '--out', 'bot.js'], /overwrite bot.js, but it holds something else/],
  [['play', 'clash', 'node gone.js', 'guard'], /Cannot read gone.js/],
  [['inspect', 'missing.reel'], /Cannot read missing.reel/],
  [['inspect', 'bot.js'], /bot.js: This is not a botreel replay/],
])('%j is refused with its cause', async (args, message) => {
  const { run, dir } = workspace({ 'bad.json': '{\n"turns" 5}', 'bot.js': 'print(1)' });
  const { code, stdout, stderr } = await run(...args);
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readdirSync(dir).sort()).toEqual(['bad.json', 'bot.js']);
});

test('when the disk takes no more, the earlier file stays whole and the turns so far are kept', async (context) => {
  needs(context, 'sh');
  const { dir, path, json } = workspace({ 'm.reel': 'earlier' });
  const limited = [
    '-c',
    'ulimit -f 8; exec "$@"',
    'sh',
    process.execPath,
    cliPath,
    ...PLAY,
    '--out',
    'm.reel',
    '--force',
  ];
  const { status, stderr } = spawnSync('sh', limited, { cwd: dir, encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/Cannot write m.reel.*turns so far/)]);
  expect(readFileSync(path('m.reel'), 'utf8')).toBe('earlier');
  expect(existsSync(path('m.reel.partial'))).toBe(true);
  expect((await json('inspect', 'm.reel.partial')).turns).toBeGreaterThan(5);
});
