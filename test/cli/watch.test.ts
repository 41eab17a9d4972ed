import { readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { BOTS } from '../support/bots.ts';
import { workspace } from '../support/cli.ts';
import { needs } from '../support/programs.ts';
import { root } from '../support/reference.ts';

const starter = readFileSync(`${root}samples/bots/clash/starter.js`, 'utf8');

test('--watch plays the same seed after each save, and outlives a save that does not compile', async () => {
  const { start, write, json } = workspace({ 'mine.js': starter });
  const { output } = start(
    'play',
    'clash',
    'mine.js',
    'guard',
    '--watch',
    '--out',
    'm.reel',
    '--set',
    'turns=4',
    '--no-time-limit',
  );
  const heard = (text: string) => vi.waitFor(() => expect(output.stderr).toContain(text), 30_000);
  await heard('Save a source file');
  const before = await json('inspect', 'm.reel');

  write('mine.js', 'def (;');
  await heard('Waiting for the next save');
  expect(await json('inspect', 'm.reel')).toEqual(before);
  const catalog = await (await fetch(new URL('/catalog.json', /http:\S+/.exec(output.stdout)![0]))).json();
  expect(catalog.problem).toContain('mine.js does not compile');

  write('mine.js', starter.replace('decide(view))', "'SELFDESTRUCTION')"));
  await heard('The match changed from turn 1 on');
  expect(await json('inspect', 'm.reel')).toMatchObject({ seed: before.seed, players: [{ robots: 0 }, {}] });
});

function watching(files: Record<string, string>, ...args: string[]) {
  const space = workspace(files);
  const { output, done } = space.start(
    'play',
    'clash',
    ...args,
    '--watch',
    '--set',
    'turns=2',
    '--no-time-limit',
  );
  /** Waits for the text, and forgets all before it. */
  const heard = async (text: string) => {
    await vi.waitFor(() => expect(output.stderr).toContain(text), 30_000);
    output.stderr = output.stderr.slice(output.stderr.indexOf(text) + text.length);
  };
  const get = (path: string) => fetch(new URL(path, /http:\S+/.exec(output.stdout)![0]));
  return { ...space, output, done, heard, get };
}

test.for([
  ['node', 'a.js', BOTS.js('word', "import word from './b';"), 'b.js', "export default 'GUARD';"],
  ['gcc', 'a.c', BOTS.c('WORD', '#include "b.h"'), 'b.h', '#define WORD "GUARD"'],
])(
  '--watch outlives an error at the start, and watches what %s looked for',
  async ([program, bot, source, other, mended], context) => {
    needs(context, program);
    const { heard, write, get } = watching({ [bot]: source }, bot, 'guard');
    await heard('Waiting for the next save');
    expect(await (await get('/catalog.json')).json()).toMatchObject({
      names: [],
      problem: expect.stringContaining(`${bot} does not compile`),
    });
    write(other, 'def (;');
    await heard(`${other}:1`);
    await heard('Waiting for the next save');
    write(other, mended);
    await heard('Save a source file');
    const { names, problem } = await (await get('/catalog.json')).json();
    expect([problem, (await get(`/replays/${names[0]}`)).status]).toEqual([undefined, 200]);
  },
);

test('--watch outlives rules with an error at the start', async () => {
  const { heard, write } = watching({ 'r.json': '{' }, 'guard', 'guard', '--rules', 'r.json');
  await heard('Waiting for the next save');
  write('r.json', '{}');
  await heard('Save a source file');
});

test('--watch ends at a slip that no save can mend', async () => {
  const { done } = watching({ 'a.js': starter }, 'a.js', 'gaurd');
  expect(await done).toMatchObject({ code: 2, stderr: expect.stringContaining('"gaurd" is not a file') });
});

test('a save ends the match of a bot that loops for ever, and leaves no partial file', async () => {
  const loopingOn = (turn: number) => `for (let turn = 1; ; turn++) {
    const count = Number(readline());
    for (let line = 0; line < 5 * count; line++) readline();
    while (turn === ${turn});
    for (let robot = 0; robot < count; robot++) print('GUARD');
  }`;
  const { heard, write, get, dir, output } = watching({ 'a.js': loopingOn(2) }, 'a.js', 'guard');
  for (const source of [loopingOn(1), starter]) {
    await vi.waitFor(async () => {
      const { isPlaying, files } = await (await get('/catalog.json')).json();
      expect([isPlaying, Object.values(files)]).toMatchObject([true, [{ isLive: true }]]);
    }, 30_000);
    write('a.js', source);
    await heard('starts anew');
  }
  await heard('Save a source file');
  expect(readdirSync(dir).sort(), output.stderr).toEqual(['a.js', expect.stringMatching(/^clash-.*\.reel$/)]);
});
