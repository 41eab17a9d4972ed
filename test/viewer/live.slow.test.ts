import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { addressOf, useBrowser } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { match, playerOn } from './support.ts';

const open = useBrowser();

/** It stops on turns 1, 8 and 20, as at a breakpoint, until a file with that number appears. */
const PAUSING = `const { existsSync } = require('fs');
  for (let turn = 1; ; turn++) {
    const count = Number(readline());
    for (let line = 0; line < 5 * count; line++) readline();
    while ([1, 8, 20].includes(turn) && existsSync('mine.js') && !existsSync(String(turn))) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    for (let robot = 0; robot < count; robot++) print('GUARD');
  }`;
const PLAY = [
  'play',
  'clash',
  'hunter',
  'mine.js',
  '--seed',
  '1',
  '--set',
  'turns=30',
  '--no-time-limit',
  '--out',
  'm.reel',
];

async function watching(url: string) {
  const page = await open(url);
  const player = playerOn(page);
  await player.board.waitFor();
  const place = () => player.run(({ turn, turnCount }) => [turn, turnCount]);
  return { page, player, place, bar: () => page.locator('.live span').innerText() };
}

test('play shows the board that a stopped bot is deciding on, and seeking back does not lose the stream', async () => {
  const { start, write } = workspace({ 'mine.js': PAUSING });
  const playing = start(...PLAY, '--watch');
  const { page, player, place, bar } = await watching(await addressOf(playing));
  await expect.poll(bar).toBe('Turn 1: waiting for mine');
  write('1', '');
  await expect.poll(bar).toBe('Turn 8: waiting for mine');
  await expect.poll(place).toEqual([7, 7]);
  expect(await player.part('ending').count()).toBe(0);

  await player.run((element) => (element.pause(), element.seek(3)));
  write('8', '');
  await expect.poll(place).toEqual([3, 19]);
  await page.waitForURL(/#turn=3$/);
  await page.reload();
  await expect.poll(place).toEqual([3, 19]);
  await page.getByRole('button', { name: 'Go to turn 20' }).click();
  await expect.poll(place).toEqual([19, 19]);

  write('20', '');
  await player
    .part('ending')
    .getByText(/wins|Draw/)
    .waitFor();
  expect([await place(), await page.locator('.live').count(), page.problems]).toEqual([[30, 30], 0, []]);
  await vi.waitFor(() => expect(playing.output.stderr).toContain('Saved m.reel'), 20_000);
});

test('an address past the newest turn is waited for, until the user goes elsewhere', async () => {
  const { start, write } = workspace({ 'mine.js': PAUSING, 1: '' });
  const { player, place, bar } = await watching(`${await addressOf(start(...PLAY, '--watch'))}#turn=25`);
  await expect.poll(bar).toBe('Turn 8: waiting for mine');
  await expect.poll(place).toEqual([7, 7]);
  await player.run((element) => element.seek(3));
  write('8', '');
  await expect.poll(bar).toBe('Turn 20: waiting for mine');
  expect(await place()).toEqual([3, 19]);
});

test("view follows another process's match to its end, and then has the finished file", async () => {
  const { start, write, path } = workspace({ 'mine.js': PAUSING, 1: '', 20: '' });
  const playing = start(...PLAY);
  await vi.waitFor(() => readReplay(readFileSync(path('m.reel.partial'))), 20_000);
  const { page, place, bar } = await watching(await addressOf(start('view', 'm.reel.partial', '--no-open')));
  await expect.poll(bar).toBe('Turn 8: waiting for mine');
  write('8', '');
  await expect.poll(place).toEqual([30, 30]);
  await playing.done;
  await page.reload();
  await expect.poll(async () => (await place())[1]).toBe(30);
});

test('when the writer is killed, the match is no longer live, and its turns stay', async () => {
  const { start, path } = workspace({ 'mine.js': PAUSING, 1: '' });
  const playing = start(...PLAY);
  await vi.waitFor(() => readReplay(readFileSync(path('m.reel.partial'))), 20_000);
  const { page, player, place, bar } = await watching(await addressOf(start('view', 'm.reel', '--no-open')));
  await expect.poll(bar).toBe('Turn 8: waiting for mine');
  playing.child.kill('SIGKILL');
  await player.part('caption').getByText('Incomplete replay').waitFor();
  expect([(await place())[1], await page.locator('.live').count()]).toEqual([7, 0]);
});

test('a file that any program appends to is followed, wherever its pieces end', async () => {
  const bytes = gunzipSync(writeReplay(match));
  const { start, path } = workspace({ 'm.reel.partial': bytes.subarray(0, 5000) });
  const { place } = await watching(await addressOf(start('view', 'm.reel.partial', '--no-open')));
  for (const [from, to] of [
    [5000, 9001],
    [9001, bytes.length],
  ]) {
    appendFileSync(path('m.reel.partial'), bytes.subarray(from, to));
    const { length } = readReplay(bytes.subarray(0, to)).turns;
    await expect.poll(place).toEqual([length, length]);
  }
});

test('a match in progress is live in a list, in any number of tabs, and when it is played again', async () => {
  const { start, write, path } = workspace({ 'mine.js': PAUSING, 1: '', 20: '' });
  const url = await addressOf(start('view', '.', '--no-open'));
  const list = await open(url);
  const playing = start(...PLAY);
  await list.getByText('Live', { exact: true }).waitFor();
  const tabs = [];
  for (let count = 0; count < 8; count++) {
    const tab = await list.context().newPage();
    await tab.addInitScript(() => {
      const look = () => {
        const text = document.querySelector('botreel-player')?.shadowRoot?.textContent;
        if (text?.includes('Incomplete')) document.body.dataset.said = 'Incomplete';
      };
      setInterval(look, 5);
    });
    await tab.goto(`${url}?replay=m.reel.partial`);
    await tab.getByText('Turn 8: waiting for').waitFor();
    expect(await tab.locator('body').getAttribute('data-said')).toBeNull();
    tabs.push(tab);
  }
  await Promise.all(tabs.slice(1).map((tab) => tab.close()));
  write('8', '');
  await playing.done;
  await list.getByText(/wins|Draw/).waitFor();
  expect(await tabs[0].getByRole('group', { name: 'Reloaded' }).count()).toBe(0);
  rmSync(path('8'));
  start(...PLAY);
  await tabs[0].getByText('Turn 8: waiting for').waitFor();
});

test('--watch says that a match is running, and a hidden tab comes back to the last good one', async () => {
  const { start, write } = workspace({ 'mine.js': PAUSING, 1: '', 8: '', 20: '' });
  const playing = start(...PLAY, '--watch');
  const heard = async (text: string) => {
    await vi.waitFor(() => expect(playing.output.stderr).toContain(text), 20_000);
    playing.output.stderr = '';
  };
  await heard('Save a source file');
  const { page, place } = await watching(await addressOf(playing));
  write('mine.js', 'def (;');
  await page.getByText('does not compile').waitFor();
  write('mine.js', 'for (;;);');
  await page.getByText('A new match is running').waitFor();
  expect([await page.getByText('does not compile').count(), (await place())[1]]).toEqual([0, 30]);

  const hide = (value: boolean) =>
    page.evaluate(
      (value) => Object.defineProperty(document, 'hidden', { value, configurable: true }) && 0,
      value,
    );
  await hide(true);
  write('mine.js', PAUSING.replace('turn++', 'turn++ > 3 && process.exit(1)'));
  await heard('The match changed');
  write('mine.js', 'def (;');
  await heard('Waiting for the next save');
  await hide(false);
  await page.getByText('does not compile').waitFor();
  await expect.poll(async () => (await place())[1]).toBe(5);
});
