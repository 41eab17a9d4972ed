import { spawnSync } from 'node:child_process';
import { existsSync, linkSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BOTS, latin1 } from '../support/bots.ts';
import { cliPath, workspace } from '../support/cli.ts';
import { needs } from '../support/programs.ts';
import { root } from '../support/reference.ts';

const MATCH = { 'm.reel': readFileSync(`${root}test/fixtures/format-1/clash.reel`) };

test.each([
  ['play clash guard guard --out new.reel', 'new.reel'],
  ['export m.reel --turns 1-2 --out new.gif', 'new.gif'],
  ['arena clash guard hunter --matches 2 --dir new', 'new/report.html'],
])('%s finishes its work although nobody reads its output', async (line, file) => {
  const { start, path } = workspace(MATCH);
  const { child, done } = start(...line.split(' '));
  child.stdout.destroy();
  child.stderr.destroy();
  expect([(await done).code, existsSync(path(file))]).toEqual([0, true]);
});

test.for(['guard', 'a.js'])(
  'more jobs of %s than open files allow are refused, with a number that works',
  (bot, context) => {
    needs(context, 'sh');
    const { dir } = workspace({ 'a.js': BOTS.js("'GUARD'") });
    const arena = (jobs: string) => {
      const args = [
        'arena',
        'clash',
        bot,
        bot,
        '--matches',
        jobs === '256' ? jobs : '16',
        '--jobs',
        jobs,
        '--set',
        'turns=2',
        '--no-time-limit',
      ];
      return spawnSync('sh', ['-c', 'ulimit -n 96; exec "$@"', 'sh', process.execPath, cliPath, ...args], {
        cwd: dir,
        encoding: 'utf8',
      });
    };
    const refused = arena('256');
    expect(refused).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^Cannot play 256 .*ulimit -n.*\n$/),
    });
    expect(arena(/--jobs (\d+)/.exec(refused.stderr)![1]).status).toBe(0);
  },
);

test.each([
  'map generate --rules r.json --out r.json',
  'map generate --rules r.json --out ./link.json',
  'map convert first-walk --rules r.json --out r.json',
  'play clash guard guard --rules r.json --out r.json',
  'play clash guard guard --out bot.go',
])('%s is refused', async (line) => {
  const files = { 'r.json': '{}', 'bot.go': 'package main' };
  const { run, path } = workspace(files);
  linkSync(path('r.json'), path('link.json'));
  expect(await run(...line.split(' '))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('would overwrite'),
  });
  for (const [name, content] of Object.entries(files))
    expect(readFileSync(path(name))).toEqual(Buffer.from(content));
});

test('a fork to the name of its own unfinished source sets that source aside', async () => {
  const { run, path } = workspace({ 'm.reel.partial': MATCH['m.reel'] });
  expect((await run(...'fork m.reel.partial guard guard --turn 1 --out m.reel'.split(' '))).code).toBe(0);
  expect(readFileSync(path('m.1.reel.partial'))).toEqual(Buffer.from(MATCH['m.reel']));
});

test.each([
  ['play clash guard guard --out', '', 'is empty'],
  ['fork m.reel guard guard --turn 1 --out', '', 'is empty'],
  ['import m.reel --out', '', 'is empty'],
  ['map generate --out', '', 'is empty'],
  ['referee clash -p1 guard -p2 guard --out', '', 'is empty'],
  ['arena clash guard guard --dir', '', 'is empty'],
  ['play clash guard guard --out', 'new/', 'it is a folder'],
])('%s "%s" is refused at once', async (line, value, cause) => {
  const { run, dir } = workspace(MATCH);
  expect(await run(...line.split(' '), value)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
  expect(readdirSync(dir)).toEqual(['m.reel']);
});

test('a scenario in Windows-1252 keeps its punctuation', async () => {
  const scenario = readFileSync(`${root}samples/scenarios/swap.txt`, 'latin1');
  const { run } = workspace({
    's.txt': latin1(scenario.replace(/^title.*/im, 'title: Bob\x92s \x93trap\x94 \x96 5\x80')),
  });
  expect((await run('play', 'clash', '--scenario', 's.txt')).stdout).toContain('Bob’s “trap” – 5€');
});
