import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { workspace } from '../support/cli.ts';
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
