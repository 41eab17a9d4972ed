import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ROGUELIKE_MAPS } from '../../engine/games/roguelike/stages.ts';
import { sketch } from '../engine/roguelike/support.ts';
import { cliPath, workspace } from '../support/cli.ts';

test('a generated map plays the same as its seed, as a test case and in UTF-16', async () => {
  const { run, json, path, write } = workspace();
  await run('map', 'generate', '--seed', '-7', '--out', 'a.txt');
  await run('map', 'convert', 'a.txt', '--out', 'a.json');
  const text = readFileSync(path('a.txt'), 'utf8');
  write('wide.txt', Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect((await run('map', 'convert', 'a.json')).stdout).toBe(text);

  const { digest } = await json('play', 'roguelike', 'walker', '--seed=-7');
  for (const file of ['a.txt', 'a.json', 'wide.txt']) {
    expect(await json('play', 'roguelike', 'walker', '--map', file)).toMatchObject({ digest });
  }
});

test('check lists every problem, and says whether a map can be won', async () => {
  const { run } = workspace({ 'bad.txt': `${sketch('@.>')}0 1 0\n3 9 9\n`, 'shut.txt': sketch('@#>') });
  expect(await run('map', 'check', 'first-walk')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('815'),
  });
  const { code, stdout } = await run('map', 'check', 'bad.txt', 'shut.txt');
  expect(code).toBe(1);
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^bad.txt: line 23, column 1: .*two heroes/),
    expect.stringMatching(/^bad.txt: line 24, column 1: .*in a wall/),
    expect.stringMatching(/^shut.txt: The exit cannot be reached alive/),
  ]);
});

test('a bad map is refused by convert, and the old file stays', async () => {
  const { run, path } = workspace({ 'bad.txt': sketch('@..'), 'old.json': 'kept' });
  const { code, stderr } = await run('map', 'convert', 'bad.txt', '--out', 'old.json');
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/bad.txt: Line 21, column 1: The map has no exit/),
  ]);
  expect(readFileSync(path('old.json'), 'utf8')).toBe('kept');
});

test('the bundled maps are listed and shown', async () => {
  const { run, json } = workspace();
  expect((await json('map', 'list')).map(({ name }) => name)).toEqual(Object.keys(ROGUELIKE_MAPS));
  expect((await run('map', 'show', 'gauntlet')).stdout).toContain(' 6 # # . . @ . . # #');
  expect(await run('map', 'show', 'gantlet')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('gauntlet'),
  });
});

test.each(['lookahead', 'pathfinder', 'solver:nodes=20000'])(
  '%s plays the same as a process',
  async (bot) => {
    const { json } = workspace();
    const play = (source: string) => json('play', 'roguelike', source, '--map', 'caverns', '--no-time-limit');
    const { digest } = await play(bot);
    expect(await play(`'${process.execPath}' '${cliPath}' bot roguelike ${bot}`)).toMatchObject({
      outcome: 'escaped',
      digest,
    });
  },
);
