import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { addressOf } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { played } from '../support/matches.ts';

const match = await played({ bots: ['guard', 'guard'], rules: { turns: 4 } });
for (const { answers } of match.turns) for (const answer of answers) answer.stderr = 'old\n';

/** `before` runs on each turn, and may change `command`. */
const bot = (before: string) => `for (let turn = 1; ; turn++) {
  const count = Number(readline());
  for (let row = 0; row < 5 * count; row++) readline();
  let command = 'GUARD';
  ${before}
  for (let place = 0; place < count; place++) print(place === 0 ? command : 'GUARD');
}`;
const RERUN = ['rerun', 'm.reel', 'bot.js', '--player', '1', '--no-time-limit'];

test("--out saves the same match with the bot's new logs, and marks where it answers otherwise", async () => {
  const { run, json, path } = workspace({
    'again/.keep': '',
    'm.reel': writeReplay(match),
    'bot.js': bot(`if (turn === 2) command = 'MOVE UP';
      printErr('@unit 0\\n@option ' + turn + ' ' + command);
      if (turn === 3) throw new Error('oops');`),
  });
  expect(await run(...RERUN, '--out', 'm.reel')).toMatchObject({ code: 2, stdout: '' });
  expect((await run(...RERUN, '--out', 'again/m.reel')).code).toBe(1);
  const { turns, result } = readReplay(readFileSync(path('again/m.reel')));
  expect(result).toEqual(match.result);
  expect(turns.map(({ answers }) => answers.map(({ stderr }) => stderr))).toEqual([
    ['old\n', '@unit 0\n@option 1 GUARD\n'],
    ['old\n', '@unit 0\n@option 2 MOVE UP\n'],
    ['old\n', expect.stringContaining('oops')],
    ['old\n', undefined],
  ]);
  const { unit } = turns[1].answers[1].orders[0];
  expect((await json('inspect', 'again/m.reel', '--turn', '2')).options).toEqual([
    { player: 1, unit, command: 'MOVE UP', score: 2 },
  ]);
  expect(await json('find', 'again', 'changed-answer')).toMatchObject([
    { turn: 2, player: 1, unit, text: expect.stringContaining('"MOVE UP"') },
    { turn: 3, text: expect.stringContaining('fails') },
  ]);
});

test('--watch reruns after each save, and outlives one that does not compile', async () => {
  const { start, write, path } = workspace({
    'm.reel': writeReplay(match),
    'bot.js': bot("printErr('one');"),
  });
  const started = start(...RERUN, '--watch', '--out', 'again.reel');
  const logged = (text: string) =>
    vi.waitFor(
      () => expect(readReplay(readFileSync(path('again.reel'))).turns[0].answers[1].stderr).toBe(text),
      30_000,
    );
  const catalog = new URL('/catalog.json', await addressOf(started));
  await logged('one\n');
  write('bot.js', 'def (;');
  await vi.waitFor(
    async () => expect((await (await fetch(catalog)).json()).problem).toContain('does not compile'),
    30_000,
  );
  write('bot.js', bot("printErr('two');"));
  await logged('two\n');
});
