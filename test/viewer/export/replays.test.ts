import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findHighlights } from '../../../engine/analysis/highlights.ts';
import { readReplay } from '../../../formats/replay/read.ts';
import { match, play, scripted } from '../support.ts';
import { renderer } from './support.ts';
import { recordingOf } from '../../support/matches.ts';

const secretive = await play({
  bots: [{ ...scripted('mine', () => 'GUARD secret plan'), source: '/home/secret/mine.py' }, 'hunter'],
  rules: { turns: 6 },
});
secretive.turns[2].answers[0].stderr = 'secret log\n';

const secretsIn = (value: unknown) => new Set(JSON.stringify(value).match(/secret.\w+/g));
const ALL_SECRETS = new Set(['secret plan', 'secret/mine', 'secret log']);

test('a reel leaves out the annex unless asked, and keeps its digest', async () => {
  const { make } = renderer(secretive);
  const published = readReplay(await make('a.reel'));
  expect(secretsIn(published)).toEqual(new Set());
  expect(published.result).toEqual(secretive.result);
  expect(secretsIn(readReplay(await make('b.reel', '--annex')))).toEqual(ALL_SECRETS);
});

test('so does a page', async () => {
  const { make } = renderer(secretive);
  const inside = (page: Buffer) => readReplay(Buffer.from(/"reel":"(.*?)"/.exec(String(page))[1], 'base64'));
  const page = await make('a.html');
  expect(String(page)).not.toContain('/home/secret');
  expect(secretsIn(inside(page))).toEqual(new Set());
  expect(secretsIn(inside(await make('b.html', '--annex')))).toEqual(ALL_SECRETS);
});

test('JSON lines with the annex keep everything', async () => {
  const lines = String(await renderer(secretive).make('a.jsonl', '--annex'))
    .trimEnd()
    .split('\n');
  const records = lines.map((line) => JSON.parse(line));
  expect(records.map(({ record }) => record)).toEqual(['header', ...Array(6).fill('turn'), 'result']);
  expect(records.slice(1, -1)).toMatchObject(secretive.turns);
  expect(secretsIn(records)).toEqual(ALL_SECRETS);
});

test.each([
  ['10-30', 10, 30],
  ['12', 12, 12],
  ['95-', 95, 100],
  ['-3', 1, 3],
  ['98-500', 98, 100],
])('--turns %s makes a clip that verifies', async (range, from, to) => {
  const { make, run } = renderer();
  const clip = readReplay(await make('clip.reel', '--turns', range));
  expect(clip.turns.map(({ events }) => events)).toEqual(
    match.turns.slice(from - 1, to).map(({ events }) => events),
  );
  expect(clip.header.position).toBe(from - 1);
  expect((await run('verify', 'clip.reel')).code).toBe(0);
});

test('a reel of highlights spans them, captions them, and says so', async () => {
  const { attempt, path, run } = renderer();
  const highlights = findHighlights(recordingOf(match), 2);
  const { stderr } = await attempt('best.reel', '--highlights', '2');
  expect(stderr).toContain(`holds turns ${highlights[0].from}-${highlights[1].to}`);
  expect(readReplay(readFileSync(path('best.reel'))).header.captions).toEqual(highlights);
  expect((await run('verify', 'best.reel')).code).toBe(0);
});

test('a title and captions are stored, and new captions replace those that they overlap', async () => {
  const captions = [
    { from: 1, to: 4, title: 'Kept' },
    { from: 8, to: 12, title: 'Replaced' },
  ];
  const { make } = renderer({ ...match, header: { ...match.header, captions } });
  const flags = ['--title', 'The final', '--caption', '10-14=x = 1', '--caption', '6=One turn'];
  const { header, result } = readReplay(await make('a.reel', ...flags));
  expect(header.title).toBe('The final');
  expect(header.captions).toEqual([
    captions[0],
    { from: 6, to: 6, title: 'One turn' },
    { from: 10, to: 14, title: 'x = 1' },
  ]);
  expect(result.digest).toBe(match.result.digest);
});
