import { expect, test } from 'vitest';
import { clash } from '../../../engine/games/clash/game.ts';
import { amendTurn } from '../../../engine/replay/amend.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { addressOf, useBrowser } from '../../support/browser.ts';
import { workspace } from '../../support/cli.ts';
import { played } from '../../support/matches.ts';
import { PATIENTLY, viewing, violationsOn } from './support.ts';

const open = useBrowser();
const long = await played({ bots: ['hunter', 'author'], rules: { turns: 14 } });
const { unit } = long.turns[9]!.answers[0]!.orders[0]!;
const short = amendTurn(clash, long, 10, new Map([[unit, 'SELFDESTRUCTION']]));

const read = (page, property) =>
  page
    .locator('botreel-player')
    .evaluateAll((players, key) => players.map((player) => player[key]), property);

test('two replays open where they part, and share a clock, a selection and an address', async () => {
  const page = await open((await viewing({ 'short.reel': short, 'long.reel': long })).url);
  await page.getByRole('button', { name: `robot ${unit}: SELFDESTRUCTION` }).waitFor();
  expect((await read(page, 'turn')).map(Math.floor)).toEqual([9, 9]);
  await page.getByRole('button', { name: `robot ${unit}` }).click();
  expect(await read(page, 'selected')).toEqual([unit, unit]);
  expect(await violationsOn(page)).toEqual([]);

  await page.locator('botreel-player').first().press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  expect(await read(page, 'turn')).toEqual([8, 8]);
  await page.waitForURL(new RegExp(`#turn=8&unit=${unit}$`));
  await page.reload();
  await expect.poll(() => read(page, 'turn'), PATIENTLY).toEqual([8, 8]);
  await page.getByLabel('Speed').selectOption('8');
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect.poll(() => read(page, 'turn'), PATIENTLY).toEqual([10, 14]);
  expect(page.problems).toEqual([]);
});

test('two are picked from a folder; other games and damaged files are named as such', async () => {
  const dungeon = await played({
    game: roguelike,
    bots: ['walker'],
    stage: roguelike.stages!.named!.gauntlet,
  });
  const files = { 'a.reel': writeReplay(long), 'b.reel': writeReplay(dungeon), 'c.reel': 'no' };
  const url = await addressOf(workspace(files).start('view', '.', '--no-open'));
  const page = await open(url);
  await page.getByLabel('Compare a.reel').click();
  await page.getByLabel('Compare b.reel').click();
  await page.getByText('They are of different games.').waitFor();
  await page.goto(`${url}?replay=a.reel&replay=c.reel`);
  expect(await page.getByRole('alert').textContent()).toContain('not a botreel replay');
  expect(page.problems).toEqual([]);
});

test('the boards are of one size when only one result line wraps', async () => {
  const folder = workspace({ 'a.reel': writeReplay(long), 'bad.js': 'readline(); print("nonsense");' });
  await folder.json('play', 'clash', 'bad.js', 'guard', '--no-time-limit', '--out', 'b.reel');
  const page = await open(await addressOf(folder.start('view', 'a.reel', 'b.reel', '--no-open')));
  await page.locator('.failed').waitFor();
  for (const viewport of [
    { width: 900, height: 600 },
    { width: 420, height: 900 },
  ]) {
    await page.setViewportSize(viewport);
    const [first, second] = await read(page, 'offsetHeight');
    expect((await page.locator('.failed').boundingBox()).height).toBeGreaterThan(30);
    expect(first).toBeGreaterThan(150);
    expect(Math.abs(first - second)).toBeLessThanOrEqual(1);
  }
});
