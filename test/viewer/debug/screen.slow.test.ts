// What stands on screen is so, and can be read.
import { expect, test } from 'vitest';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { splitWords } from '../../../formats/command-line.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { imported, jsonLines, RACE } from '../../drawn/support.ts';
import { addressOf, useBrowser } from '../../support/browser.ts';
import { workspace } from '../../support/cli.ts';
import { played } from '../../support/matches.ts';
import { embed, playerOn } from '../support.ts';
import { debuggerOn, viewing, violationsOn, WITH_CLIPBOARD } from './support.ts';

const open = useBrowser();
const match = await played({ bots: ['random', 'hunter'], rules: { turns: 30 } });
const unitOn = (turn: number) =>
  match.turnAt(turn).answers[0].orders.find(({ command }) => command !== 'GUARD').unit;
const dungeon = (bot: string, map: string) =>
  played({ game: roguelike, bots: [bot], stage: roguelike.stages!.named![map] });
const isCut = (element: Element) => element.scrollWidth > element.clientWidth;

test('a steered branch is kept through a note and an earlier try, and each turn is reviewed under its bot', async () => {
  const page = await open(
    `${(await viewing({ 'a.reel': match })).url}#turn=28&unit=${unitOn(28)}`,
    WITH_CLIPBOARD,
  );
  const { button, group, open: openTab, digest, player } = await debuggerOn(page);
  await button('GUARD').click();
  await group('Branch').getByLabel('The bot that plays on for random').selectOption('boss');
  await button('One more turn').click();
  await expect.poll(() => player.evaluate(({ turnCount }) => turnCount)).toBe(29);
  const steered = await digest();

  await openTab('Review');
  const bots = group('Whose decisions').getByRole('button');
  await group('Habits').waitFor();
  expect((await bots.allInnerTexts()).map((text) => text.split(/\s/)[0]).sort()).toEqual([
    'Everyone',
    'boss',
    'hunter',
    'random',
  ]);
  await bots.getByText('boss').click();
  expect(await group('Habits').count()).toBe(0);
  await bots.getByText('random').click();
  await page
    .locator('.ranked .row')
    .filter({ hasText: /^\s*1?\d\D/ })
    .first()
    .click();
  await button('Make a note').click();
  await page.getByLabel('Heading').waitFor();
  expect(await digest()).toBe(match.result.digest);
  await button('Notes').click();
  await expect.poll(digest).toBe(steered);

  await page.locator('.ranked .row').first().click();
  await page.getByRole('button', { name: /^Try / }).click();
  await page.getByText('1 other branch').click();
  expect(await violationsOn(page)).toEqual([]);
  await page.getByTitle('Show this branch').click();
  expect([await digest(), page.problems]).toEqual([steered, []]);
  await group('Branch').getByRole('button', { name: 'Play on' }).click();
  await page.getByText('Was', { exact: true }).waitFor();
  await openTab('Review');
  await bots.getByText('random').click();
  await group('Habits').waitFor();
  expect(await group('Branch').innerText()).not.toContain('Accuracy');
});

test('the fork command of a replay in a folder runs where view was started', async () => {
  const { start, json } = workspace({ 'my runs/old/m.reel': writeReplay(match) });
  const url = await addressOf(start('view', 'my runs', '--no-open'));
  const page = await open(`${url}?replay=old/m.reel#turn=5&unit=${unitOn(5)}`, WITH_CLIPBOARD);
  const { button, copied, digest } = await debuggerOn(page);
  await button('GUARD').click();
  await button('Play on').click();
  await page.getByText('Was', { exact: true }).waitFor();
  expect((await json(...splitWords(await copied('Copy the fork command')).slice(1))).digest).toBe(
    await digest(),
  );
});

test('the camera, ids and coordinates reach both of two replays', async () => {
  const other = await played({ bots: ['guard', 'hunter'], rules: { turns: 20 } });
  const page = await open((await viewing({ 'a.reel': other, 'b.reel': match })).url);
  await page.locator('.parting').waitFor();
  const looks = () =>
    page
      .locator('botreel-player')
      .evaluateAll((players) =>
        players.map(({ ids, coordinates, screen }) => [
          ids,
          coordinates,
          screen.projection.picture.camera !== undefined,
        ]),
      );
  for (const key of 'zig') await page.keyboard.press(key);
  await expect.poll(looks).toEqual([
    [true, true, true],
    [true, true, true],
  ]);
  for (const key of '0i') await page.keyboard.press(key);
  await expect.poll(looks).toEqual([
    [false, true, false],
    [false, true, false],
  ]);
});

test('a toggle of a drawn replay reaches both of two', async () => {
  const race = await imported(jsonLines(RACE));
  const page = await open(`${(await viewing({ 'a.reel': race, 'b.reel': race })).url}#turn=2`);
  await page.locator('.parting').waitFor();
  const pictures = () =>
    page.locator('[part=board]').evaluateAll((boards) => boards.map((board) => board.toDataURL()));
  const [before] = await pictures();
  await page.locator('.toggles button').first().click();
  await expect
    .poll(async () => (await pictures()).map((picture) => picture === before))
    .toEqual([false, false]);
  expect(new Set(await pictures()).size).toBe(1);
});

test('"Show" on a crash of the second player puts its error in sight', async () => {
  const { start, json } = workspace({
    'deep.py':
      'def think(n):\n  return 1 / n if n == 0 else weigh(n - 1)\ndef weigh(n):\n  return think(n)\nthink(4)\n',
  });
  await json('play', 'clash', 'hunter', 'deep.py', '--out', 'm.reel');
  const page = await open(await addressOf(start('view', 'm.reel', '--no-open')), {
    viewport: { width: 1100, height: 600 },
  });
  const { button, panel } = await debuggerOn(page);
  await button(/^Show the failure/).click();
  const cause = panel.locator('.cause');
  expect(await cause.innerText()).toContain('ZeroDivisionError');
  const [inner, outer] = [await cause.boundingBox(), await panel.boundingBox()];
  expect(inner.y + inner.height).toBeLessThan(outer.y + outer.height);
});

test('the plan of an escape is folded', async () => {
  const page = await open(
    (await viewing({ 'a.reel': await dungeon('walker', 'last-stand') })).url,
    WITH_CLIPBOARD,
  );
  const { button, group, open: openTab, panel } = await debuggerOn(page);
  await openTab('Review');
  await button('Try the escape').click();
  await group('Branch')
    .getByText(/and \d+ more steps/)
    .waitFor();
  expect((await group('Branch').boundingBox()).height).toBeLessThan((await panel.boundingBox()).height);
});

test('a name and the end card keep their words whole', async () => {
  const escaped = await dungeon('pathfinder', 'gauntlet');
  const { url } = await viewing({ 'a.reel': escaped });
  const wide = await open(url, { viewport: { width: 1440, height: 900 } });
  await debuggerOn(wide);
  expect(await wide.locator('[part=name]').evaluate(isCut)).toBe(false);

  const cut = await viewing({ 'a.reel': { header: match.header, turns: match.turns, result: null } });
  const page = await open(`${cut.url}#turn=30`, { viewport: { width: 360, height: 560 } });
  const lines = await page.locator('.ending strong').evaluate((headline) => {
    const range = document.createRange();
    range.selectNodeContents(headline);
    return { count: range.getClientRects().length, words: headline.textContent.split(' ').length };
  });
  expect(lines.count).toBeLessThanOrEqual(lines.words);
});

test('the list, a replay and the editor work where storage is blocked', async () => {
  const { start } = workspace({ 'all/a.reel': writeReplay(match) });
  const page = await open();
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Access is denied', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
  });
  await page.goto(await addressOf(start('view', 'all', '--no-open')));
  await page.locator('li a').click();
  const { button } = await debuggerOn(page);
  await button('Use the light theme').click();
  await button('Notes').click();
  await button(/^New note/).click();
  await page.getByLabel('Heading').fill('The trap');
  await page.locator('botreel-editor .notes button', { hasText: 'The trap' }).waitFor();
  expect(page.problems).toEqual([]);
});

test('the keys still work after "Reset the camera" by keyboard', async () => {
  const page = await open(await embed('<botreel-player src="match.reel"></botreel-player>'));
  const player = playerOn(page);
  await player.board.waitFor();
  await player.element.focus();
  for (const key of 'zC') await page.keyboard.press(key);
  const reset = page.getByRole('button', { name: 'Reset the camera' });
  await expect.poll(() => reset.isEnabled()).toBe(true);
  await reset.press('Enter');
  await expect.poll(() => reset.isEnabled()).toBe(false);
  await page.keyboard.press('ArrowRight');
  expect(await player.turn()).toBe(1);
});
