import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clash } from '../../../engine/games/clash/game.ts';
import { amendTurn } from '../../../engine/replay/amend.ts';
import { cutClip } from '../../../engine/replay/clip.ts';
import { diffReplays } from '../../../engine/replay/diff.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { splitWords } from '../../../formats/command-line.ts';
import { readReplay } from '../../../formats/replay/read.ts';
import { forkCommand } from '../../../engine/replay/fork-command.ts';
import { addressOf, useBrowser } from '../../support/browser.ts';
import { workspace } from '../../support/cli.ts';
import { played, recordingOf } from '../../support/matches.ts';
import { root } from '../../support/reference.ts';
import { debuggerOn, PATIENTLY, viewing, WITH_CLIPBOARD } from './support.ts';

const open = useBrowser();
const match = await played({ bots: ['hunter', 'author'], rules: { turns: 30 } });
const { unit } = match.turns[9]!.answers[0]!.orders[0]!;

test('an amended turn differs only in the given command, and verifies', () => {
  expect(amendTurn(clash, match, 30, new Map()).result).toEqual(match.result);
  for (const replay of [match, recordingOf(cutClip(match, 7, 20))]) {
    const branch = recordingOf(amendTurn(clash, replay, 10, new Map([[unit, 'SELFDESTRUCTION']])));
    expect(diffReplays(replay, branch)).toMatchObject({
      turn: 10,
      commands: [{ unit, b: 'SELFDESTRUCTION' }],
    });
    expect(verifyReplay(clash, branch)).toBeFalsy();
  }
});

test.each(['rm -rf ~', 'evil.py', 'module:evil.js', 'guard:x=1 ; evil', 'constructor'])(
  'the fork command does not repeat the source %j',
  (source) => {
    const header = {
      ...match.header,
      players: [
        { name: '$(evil)', source },
        { name: 'b', source: 'random:seed=2' },
      ],
    };
    const line = forkCommand(clash, header, {
      file: "-it's\n$(x).reel",
      turn: 3,
      commands: new Map([[4, 'MOVE UP']]),
    });
    expect(splitWords(line).slice(2, 9)).toEqual([
      "./-it's $(x).reel",
      'YOUR_BOT',
      'random:seed=2',
      '--turn',
      '3',
      '--command',
      '4=MOVE UP',
    ]);
  },
);

test('a worker plays a branch on as the copied command does, and the original comes back', async () => {
  const { url, json } = await viewing({ 'my match.reel': match });
  const page = await open(`${url}#turn=10&unit=${unit}`, WITH_CLIPBOARD);
  const { button, copied, digest } = await debuggerOn(page);
  const workers: string[] = [];
  await button('SELFDESTRUCTION').click();
  page.on('worker', (worker) => workers.push(worker.url()));
  await button('Play on').click();
  await page.getByText('Was', { exact: true }).waitFor();
  expect(workers).not.toEqual([]);

  const [download] = await Promise.all([page.waitForEvent('download'), button('Save the branch').click()]);
  const saved = readReplay(readFileSync(await download.path()));
  expect(verifyReplay(clash, recordingOf(saved))).toBeFalsy();
  expect(diffReplays(match, recordingOf(saved))).toMatchObject({ turn: 10, commands: [{ unit }] });
  const forked = await json(...splitWords(await copied('Copy the fork command')).slice(1));
  expect(saved.result!.digest).toBe(forked.digest);

  await page.keyboard.press('o');
  expect(await digest()).toBe(match.result!.digest);
  expect(page.problems).toEqual([]);
});

test('the page plays a user’s game on, which no worker knows; with the same bots the match is the same', async () => {
  const { start, json } = workspace();
  const game = ['--game', join(root, 'samples/light-cycles/game.ts')];
  const result = await json(...game, 'play', 'cycles', 'roomy', 'straight', '--seed', '2', '--out', 'a.reel');
  const page = await open(`${await addressOf(start(...game, 'view', 'a.reel', '--no-open'))}#turn=4&unit=0`);
  const { button, digest, group } = await debuggerOn(page);
  await button('Play on').click();
  await group('Branch').waitFor();
  expect(await digest()).toBe(result.digest);
  expect(page.problems).toEqual([]);
});

test('a Roguelike order can be typed, a wrong one is explained, and another bot takes over', async () => {
  const lost = await played({ game: roguelike, bots: ['walker'], stage: roguelike.stages!.named!.gauntlet });
  const page = await open(`${(await viewing({ 'a.reel': lost })).url}#turn=1`, WITH_CLIPBOARD);
  const { button, group } = await debuggerOn(page);
  const field = page.getByLabel('Another command');
  await field.fill('JUMP');
  await field.press('Enter');
  expect(await page.getByRole('alert').textContent()).toContain('"JUMP" is not MOVE or ATTACK');
  await field.fill('move 0 0');
  await field.press('Enter');
  await expect
    .poll(() => page.locator('.outcome').textContent(), PATIENTLY)
    .toBe('refused: the cell is a wall');
  await page.getByLabel('The bot that plays on').selectOption('pathfinder');
  await button('Play on').click();
  await expect.poll(() => group('Branch').textContent(), PATIENTLY).toMatch(/Was\s*Died.*Now\s*Escaped/s);
  expect(page.problems).toEqual([]);
});
