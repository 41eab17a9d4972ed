// One clock, and a link or a reload gives the same moment of the same match.
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { cutClip } from '../../engine/replay/clip.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { addressOf, useBrowser } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { viewing, WITH_CLIPBOARD } from './debug/support.ts';
import { embed, match, play, playerOn } from './support.ts';
import { recordingOf } from '../support/matches.ts';

const open = useBrowser();
const ONE = '<botreel-player src="match.reel"></botreel-player>';
const short = await play({ rules: { turns: 12 } });
const read = (page, key: string) =>
  page.locator('botreel-player').evaluateAll((players, name) => players.map((player) => player[name]), key);

async function copiedLink(page, selector?: string) {
  await playerOn(page, selector).button('Copy a link to this moment').click();
  await page.getByText('Copied').first().waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

test('in a comparison a click selects, a pasted link moves both, and fullscreen takes both with their controls', async () => {
  const { url } = await viewing({ 'a.reel': match, 'clip.reel': cutClip(recordingOf(match), 21, 40) });
  const page = await open(url);
  await expect.poll(() => read(page, 'turn')).toEqual([20, 20]);
  const board = page.locator('[part=board]').last();
  const { id, x, y } = recordingOf(match).boardAt(20).units[0];
  const { width } = (await board.boundingBox())!;
  await board.click({ position: { x: ((x + 0.8) / 15.6) * width, y: ((y + 0.8) / 15.6) * width } });
  expect([await read(page, 'selected'), await read(page, 'playing')]).toEqual([
    [id, id],
    [false, false],
  ]);
  await page.waitForURL(new RegExp(`unit=${id}$`));
  await page.evaluate(() => (location.hash = '#turn=33'));
  await expect.poll(() => read(page, 'turn')).toEqual([33, 33]);
  await page.keyboard.press('f');
  await expect
    .poll(() => page.evaluate(() => document.querySelector('botreel-compare')!.matches(':fullscreen')))
    .toBe(true);
});

test('a file that is opened again is read again, a reload says that it is gone, and Back stays on the site', async () => {
  const { start, path, write } = workspace({
    'served.reel': writeReplay(match),
    'other/x.reel': writeReplay(short),
  });
  const page = await open(await addressOf(start('view', 'served.reel', '--no-open')));
  const turnCount = () => read(page, 'turnCount');
  const pick = async () => {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByText('Open a file').click(),
    ]);
    await chooser.setFiles(path('other/x.reel'));
  };
  await expect.poll(turnCount).toEqual([100]);
  await pick();
  await expect.poll(turnCount).toEqual([12]);
  await page.goBack();
  await expect.poll(turnCount).toEqual([100]);
  write('other/x.reel', writeReplay(await play({ rules: { turns: 9 } })));
  await pick();
  await expect.poll(turnCount).toEqual([9]);

  await playerOn(page).run((element) => element.seek(7));
  await page.waitForURL(/#turn=7$/);
  await page.reload();
  await page.getByText('x.reel came from your disk').waitFor();
  await pick();
  await expect.poll(() => read(page, 'turn')).toEqual([7]);
});

test('a link into a page of highlights goes to its moment', async () => {
  const { run, path } = workspace({ 'm.reel': writeReplay(match) });
  await run('export', 'm.reel', '--highlights', '3', '--out', 'top.html');
  const player = playerOn(await open(`${pathToFileURL(path('top.html')).href}#turn=82&phase=attack`));
  await player.part('counter').waitFor();
  expect(await player.run(({ turn, playing }) => [turn, playing])).toEqual([81.75, false]);
});

test('a link that is copied inside a phase gives the same picture and figures, and keeps a route', async () => {
  const page = await open(`${await embed(ONE)}#/guide?lang=en`, WITH_CLIPBOARD);
  await playerOn(page).run((element) => element.seek(40.6));
  const link = await copiedLink(page);
  expect(link).toMatch(/#\/guide\?lang=en&turn=41&phase=attack&part=0.4$/);
  const again = playerOn(await open(link, WITH_CLIPBOARD));
  expect(await again.run(({ turn }) => turn)).toBeCloseTo(40.6, 9);
  expect(await again.pixels()).toBe(await playerOn(page).pixels());
});

test("a router's link moves a player, opens the details around it, and gives it the keys", async () => {
  const page = await open(
    await embed(
      `<a href="#turn=9">Nine</a>${'<p>Text</p>'.repeat(100)}<details><summary>More</summary>${ONE}</details>`,
    ),
  );
  await page.evaluate(() =>
    addEventListener(
      'click',
      (event) => (event.preventDefault(), history.pushState(null, '', event.target.href)),
    ),
  );
  await page.getByRole('link').press('Enter');
  await expect.poll(() => read(page, 'turn')).toEqual([9]);
  await expect.poll(async () => (await playerOn(page).board.boundingBox())?.y).toBeLessThan(800);
  await page.keyboard.press('ArrowRight');
  expect(await read(page, 'turn')).toEqual([10]);
  await page.evaluate(() => history.pushState(null, '', '#turn=20'));
  await expect.poll(() => read(page, 'turn')).toEqual([20]);
});

test('a linked player is in sight even if the site scrolls to its top as it starts', async () => {
  const top = 'addEventListener("load", () => setTimeout(() => scrollTo(0, 0)))';
  const url = await embed(`<script src="top.js"></script>${'<p>Text</p>'.repeat(100)}${ONE}`, {
    'top.js': top,
  });
  const page = await open(`${url}#turn=9`);
  await expect.poll(async () => (await playerOn(page).board.boundingBox())?.y).toBeLessThan(800);
});

test('an id wins over an index, and a player without one can still be linked to', async () => {
  const body = ['id="1"', 'class="plain"', 'id="2"']
    .map((name) => ONE.replace('src', `${name} src`))
    .join('');
  const page = await open(`${await embed(body)}#player=1&turn=5`, WITH_CLIPBOARD);
  await page
    .locator('botreel-player')
    .evaluateAll((players) => Promise.all(players.map(({ ready }) => ready)));
  expect(await read(page, 'turn')).toEqual([5, 0, 0]);
  await playerOn(page, '.plain').run((element) => element.seek(8));
  const again = await open(await copiedLink(page, '.plain'));
  await expect.poll(() => read(again, 'turn')).toEqual([0, 8, 0]);
});
