import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { writeReplay } from '../../formats/replay/write.ts';
import { workspace } from '../support/cli.ts';
import { played } from '../support/matches.ts';

/** Counts its turns, so that its answers depend on its memory, and copies its input to a file. */
const DIARIST = `for (let turn = 1; ; turn++) {
  const lines = [readline()];
  while (lines.length <= 5 * lines[0]) lines.push(readline());
  require('fs').appendFileSync('sent.txt', lines.join('\\n') + '\\n');
  for (let robot = 0; robot < lines[0]; robot++) print(turn % 3 ? 'MOVE UP' : 'ATTACK LEFT', 'turn', turn);
}`;

async function recorded() {
  const space = workspace({ 'diarist.js': DIARIST });
  const args = ['clash', 'random', 'diarist.js', '--seed', '3', '--set', 'turns=30', '--no-time-limit'];
  return { ...space, result: await space.json('play', ...args, '--out', 'm.reel') };
}

test('the reconstructed input is, byte for byte, what the bot was sent', async () => {
  const { run, path } = await recorded();
  const input = async (turn: string) =>
    (await run('inspect', 'm.reel', '--turn', turn, '--input', '--player', '1')).stdout;
  const [early, all] = [await input('9'), await input('30')];
  expect(all).toBe(readFileSync(path('sent.txt'), 'utf8'));
  expect(all.startsWith(early) && early.length < all.length).toBe(true);
});

test('inspect shows a turn with its board, commands, messages and events', async () => {
  const { run } = await recorded();
  expect((await run('inspect', 'm.reel', '--turn', '3')).stdout).toMatch(
    /Before turn 3:[^]*B10[^]*ATTACK LEFT +turn 3[^]*attacks left/,
  );
  expect(await run('inspect', 'm.reel', '--turn', '31')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/has turns 1 to 30/),
  });
});

test('a fork that changes nothing has the same digest, and diff finds the turn of one that does', async () => {
  const { json, run, result } = await recorded();
  const fork = (...flags: string[]) =>
    json('fork', 'm.reel', 'random', 'diarist.js', '--turn', '10', '--no-time-limit', ...flags);
  expect((await fork('--out', 'same.reel')).digest).toBe(result.digest);
  expect(await json('diff', 'm.reel', 'same.reel')).toEqual({ same: true, turn: null });

  const [{ unit, command }] = (await json('inspect', 'm.reel', '--turn', '11')).answers[1].orders;
  await fork('--out', 'other.reel', '--command', `${unit}=guard`);
  const diff = await run('diff', 'm.reel', 'other.reel', '--json');
  expect([diff.code, JSON.parse(diff.stdout)]).toMatchObject([
    1,
    { turn: 11, commands: [{ unit, a: command, b: 'GUARD' }] },
  ]);
  expect((await run('verify', 'same.reel', 'other.reel')).code).toBe(0);
});

test('rerun exits with 1 only when the bot now answers differently', async () => {
  const { run, write } = await recorded();
  const rerun = () => run('rerun', 'm.reel', 'diarist.js', '--player', '1', '--no-time-limit');
  expect(await rerun()).toMatchObject({ code: 0, stdout: expect.stringMatching(/all 30 answers/) });
  write('diarist.js', DIARIST.replace('turn % 3', 'turn % 3 && turn !== 8'));
  expect(await rerun()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/differs in 1 of 30 answers, first on turn 8/),
  });
});

test("find lists one player's events, and names the kinds that it knows", async () => {
  const { json, run } = await recorded();
  const attacks = await json('find', 'm.reel', 'attack', '--player', '1');
  expect(new Set(attacks.map(({ turn }) => turn))).toEqual(new Set([3, 6, 9, 12, 15, 18, 21, 24, 27, 30]));
  expect(await run('find', 'm.reel', 'oops')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/explosion[^]*friendly-fire/),
  });
});

test('verify reports each file, and exits with 1 for damage and 2 for what is no replay', async () => {
  const bytes = gunzipSync(writeReplay(await played()));
  const { run } = workspace({
    'good.reel': bytes,
    'bad.reel': bytes.with(5000, bytes[5000] ^ 1),
    'text.reel': 'hello',
  });
  expect(await run('verify', 'bad.reel', 'good.reel')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/bad.reel: .*damaged at turn \d+[^]*good.reel: OK/),
  });
  expect(await run('verify', 'text.reel', 'good.reel')).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/good.reel: OK/),
  });
});
