import { readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exportReplay } from '../../entries/node.ts';
import { toJsonLines } from '../../formats/replay/json-lines.ts';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { runCli, workspace } from '../support/cli.ts';
import { plain, played } from '../support/matches.ts';

const match = plain(await played({ rules: { turns: 6 } }));
const noted = { ...match, header: { ...match.header, captions: [{ from: 2, to: 5, title: 'Mine' }] } };

test.each(['reel', 'jsonl'])(
  'notes in a %s give way only to a new edition, or to their own clip',
  async (format) => {
    const out = workspace().path(`a.${format}`);
    await exportReplay(noted, out, { turns: '1-3' });
    await exportReplay(noted, out, { turns: '6-6' });
    await exportReplay(match, out, { notes: '## 2 First try' });
    await exportReplay(match, out, { notes: '## 2 Second try' });
    await expect(exportReplay(match, out)).rejects.toThrow('it has notes');
    const other = await played({ rules: { turns: 6 }, seed: 2 });
    await expect(exportReplay(other, out, { notes: '## 2 Other' })).rejects.toThrow('it has notes');
    const rematch = await played({ rules: { turns: 6 }, bots: ['guard', 'guard'] });
    await expect(exportReplay(rematch, out, { notes: '## 2 Other' })).rejects.toThrow('it has notes');
    await exportReplay(match, out, { force: true });
    await expect(exportReplay({ ...match, result: null }, out)).rejects.toThrow('it is a whole replay');
  },
);

test('a fork replaces an earlier fork with the same notes, but no replay whose notes it drops', async () => {
  const { run } = workspace({ 'a.reel': writeReplay(noted), 'b.reel': writeReplay(noted) });
  const fork = async (turn: string, out: string) =>
    (await run('fork', 'a.reel', 'guard', 'guard', '--turn', turn, '--out', out)).code;
  expect([await fork('5', 'b.reel'), await fork('1', 'b.reel'), await fork('5', 'a.reel')]).toEqual([
    0, 2, 2,
  ]);
});

test('JSON lines hold logs, messages and paths only with the annex', async () => {
  const out = workspace().path('a.jsonl');
  const header = {
    ...match.header,
    players: match.header.players.map(({ name }) => ({ name, source: 'bot --token=SECRET' })),
  };
  const turns = match.turns.map((turn) => ({
    ...turn,
    answers: turn.answers.map((answer) => ({ ...answer, stderr: 'SECRET' })),
  }));
  await exportReplay({ ...match, header, turns }, out);
  expect(readFileSync(out, 'utf8')).not.toContain('SECRET');
  await exportReplay({ ...match, header, turns }, out, { annex: true });
  expect(readFileSync(out, 'utf8').match(/SECRET/g)).toHaveLength(14);
});

test('each pipe that closes early fails, and leaves its turns beside the whole replay', async () => {
  const { dir, path } = workspace({ 'old.reel': writeReplay(match) });
  for (const turns of [2, 3]) {
    const input = toJsonLines({ ...match, turns: match.turns.slice(0, turns), result: null });
    const { code, stderr } = await runCli(['import', '-', '--out', 'old.reel'], { cwd: dir, input });
    expect([code, stderr]).toEqual([2, expect.stringContaining('is in old.reel.partial')]);
  }
  const lengths = readdirSync(dir).map((name) => [name, readReplay(readFileSync(path(name))).turns.length]);
  expect(Object.fromEntries(lengths)).toEqual({
    'old.reel': 6,
    'old.1.reel.partial': 2,
    'old.reel.partial': 3,
  });
});

test('a generated map gives way to another until it is edited', async () => {
  const { run, write, path } = workspace();
  const generate = async (seed: string) =>
    (await run('map', 'generate', '--seed', seed, '--difficulty', 'easy', '--out', 'a.txt')).code;
  expect([await generate('1'), await generate('2')]).toEqual([0, 0]);
  write('a.txt', readFileSync(path('a.txt'), 'utf8').replace('.', '#'));
  expect(await generate('3')).toBe(2);
});

test.each(['reel', 'jsonl'])(
  'highlights in a %s can be made again, and replace no written note',
  async (format) => {
    const out = workspace().path(`a.${format}`);
    await exportReplay(match, out, { highlights: 1 });
    await exportReplay(await played({ rules: { turns: 6 }, seed: 2 }), out, { highlights: 1 });
    await exportReplay(match, out);
    await exportReplay(match, out, { notes: '## 2 Mine' });
    await expect(exportReplay(match, out, { highlights: 1 })).rejects.toThrow('it has notes');
  },
);

test('a link to a file that is not there yet stays a link', async () => {
  const { path } = workspace();
  symlinkSync('new.reel', path('latest.reel'));
  await exportReplay(match, path('latest.reel'));
  expect(readlinkSync(path('latest.reel'))).toBe('new.reel');
  expect(readReplay(readFileSync(path('new.reel'))).turns).toHaveLength(6);
});

test('JSON lines that were edited stay, and still open', async () => {
  const { run, write, path } = workspace({ 'a.jsonl': toJsonLines(match) });
  await exportReplay(match, path('a.jsonl'));
  const own = readFileSync(path('a.jsonl'), 'utf8');
  for (const edited of [`${own}{"mine":1}\n`, own.replace('"name":"', '"name":"My ')]) {
    write('a.jsonl', edited);
    await expect(exportReplay(match, path('a.jsonl'))).rejects.toThrow('it has been changed');
  }
  expect((await run('verify', 'a.jsonl')).code).toBe(0);
});
