import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { roguelike } from '../../engine/games/roguelike/game.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import type { BotreelPlayer } from '../../viewer/player/element.ts';
import { useBrowser } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { root } from '../support/reference.ts';
import { embed, match, play, playerOn, requestsOf, scriptBytes } from './support.ts';

const open = useBrowser();
const one = '<botreel-player src="match.reel"></botreel-player>';
const farDown = '<p>Text</p>'.repeat(100);

/** How many animation frames the page asks for while a few go by. */
function framesAskedFor(page: Page) {
  return page.evaluate(async () => {
    const original = window.requestAnimationFrame;
    const wait = async () => {
      for (let frame = 0; frame < 6; frame++) await new Promise((resolve) => original(resolve));
    };
    let count = 0;
    await wait();
    window.requestAnimationFrame = (callback) => (count++, original(callback));
    await wait();
    window.requestAnimationFrame = original;
    return count;
  });
}

test.each([
  ['Clash', () => match],
  ['Roguelike', () => play({ game: roguelike, bots: ['walker'] })],
])(
  'a %s player downloads 40 kB before it is in sight, 180 kB in all, and nothing else',
  async (_, replay) => {
    const page = await open();
    const requests = requestsOf(page);
    await page.goto(await embed(farDown + one, { 'match.reel': writeReplay(await replay()) }));
    await framesAskedFor(page);
    expect(requests).toEqual(['', 'botreel-player.js']);
    expect(scriptBytes(requests)).toBeLessThan(40_000);

    const player = playerOn(page);
    const before = await player.element.evaluate((element) => [
      element.clientHeight,
      document.body.scrollHeight,
    ]);
    await player.element.scrollIntoViewIfNeeded();
    await player.button('Play').click();
    expect(scriptBytes(requests)).toBeLessThan(180_000);
    expect(requests.filter((path) => !path.endsWith('.js'))).toEqual(['', 'match.reel']);
    expect(requests.join()).not.toMatch(/-game-|debug/);
    expect(await player.run((element) => [element.clientHeight, document.body.scrollHeight])).toEqual(before);
    expect(page.problems).toEqual([]);
  },
);

test('30 players load as they near the screen, and all draw', async () => {
  const page = await open(await embed(one.repeat(30)), { viewport: { width: 420, height: 600 } });
  const loaded = () => page.locator('[part=board]:visible').count();
  await playerOn(page).board.waitFor();
  expect(await loaded()).toBeLessThan(4);
  const pictures = new Set();
  for (let index = 0; index < 30; index++) {
    const player = playerOn(page, `botreel-player >> nth=${index}`);
    await player.element.evaluate((element) => element.scrollIntoView());
    await player.board.waitFor();
    await player.run(() => {});
  }
  for (let index = 0; index < 30; index++)
    pictures.add(await playerOn(page, `botreel-player >> nth=${index}`).pixels());
  expect(pictures.size).toBe(1);
  expect(
    await playerOn(page).board.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL().length),
  ).toBeGreaterThan(20_000);
  expect(page.problems).toEqual([]);
});

test('it asks for no frames while paused, out of sight or removed', async () => {
  const page = await open(await embed(one + farDown));
  const player = playerOn(page);
  await player.run((element) => element.seek(40.6));
  expect(await framesAskedFor(page)).toBe(0);
  await player.run((element) => element.play());
  expect(await framesAskedFor(page)).toBeGreaterThan(0);
  await page.evaluate(() => scrollTo(0, 2000));
  expect(await framesAskedFor(page)).toBe(0);
  await page.evaluate(() => scrollTo(0, 0));
  expect(await framesAskedFor(page)).toBeGreaterThan(0);
  await player.run((element) => element.remove());
  expect(await framesAskedFor(page)).toBe(0);
});

test('adding and removing a player 50 times leaks nothing', async () => {
  const page = await open(await embed(''), { viewport: { width: 420, height: 600 } });
  const devtools = await page.context().newCDPSession(page);
  const cycle = async (times: number) => {
    await page.evaluate(async (count) => {
      for (let round = 0; round < count; round++) {
        const player = document.createElement('botreel-player');
        player.src = 'match.reel';
        document.body.append(player);
        await player.ready;
        player.seek(40.6);
        player.play();
        player.remove();
      }
    }, times);
    await framesAskedFor(page);
    for (let pass = 0; pass < 3; pass++) await devtools.send('HeapProfiler.collectGarbage');
    return {
      ...(await devtools.send('Memory.getDOMCounters')),
      ...(await devtools.send('Runtime.getHeapUsage')),
    };
  };
  const before = await cycle(8);
  const after = await cycle(50);
  expect(after.nodes).toBeLessThanOrEqual(before.nodes);
  expect(after.jsEventListeners).toBeLessThanOrEqual(before.jsEventListeners);
  // One replay in memory takes more than this.
  expect(after.usedSize - before.usedSize).toBeLessThan(800_000);
  expect(page.problems).toEqual([]);
});

test('a player that is moved, or shown late, keeps its place and draws', async () => {
  const page = await open(
    await embed(`${one}<div hidden>${one.replace('src', 'id="b" turn="40.6" src')}</div>`),
  );
  const [player, late] = [playerOn(page), playerOn(page, '#b')];
  await player.run((element) => element.seek(40.6));
  const picture = await player.pixels();
  await player.run(async (element) => {
    const parent = element.parentNode;
    element.remove();
    await new Promise((resolve) => setTimeout(resolve));
    parent.prepend(element);
  });
  await expect.poll(player.pixels).toBe(picture);
  await late.run((element) => (element.parentNode.hidden = false));
  await expect.poll(late.pixels).toBe(picture);
});

test('a link in the text sends a player to a moment, and a button copies such a link', async () => {
  const link = '<a href="#player=b&turn=41&phase=move&unit=20">here</a>';
  const url = await embed(link + one + farDown + one.replace('src', 'id="b" src'));
  const page = await open(url, { permissions: ['clipboard-read', 'clipboard-write'] });
  const player = playerOn(page, '#b');
  const place = () => player.element.evaluate(({ turn, selected }: BotreelPlayer) => [turn, selected]);
  for (let time = 0; time < 2; time++) {
    await page.getByText('here', { exact: true }).click();
    await expect.poll(place).toEqual([40.5, 20]);
    await player.run((element) => element.seek(60.75));
  }
  expect(await playerOn(page).turn()).toBe(0);

  await player.button('Copy a link to this moment').click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toBe(`${url}#player=b&turn=61&phase=attack&unit=20`);
  const visitor = playerOn(await open(copied), '#b');
  await visitor.board.waitFor();
  expect(await visitor.turn()).toBe(60.75);
});

test('a page can restyle it through custom properties and parts, and give it a height', async () => {
  const style =
    'botreel-player { --botreel-background: #102030; height: 400px } ::part(caption) { display: none }';
  const page = await open(
    await embed(`<link rel="stylesheet" href="site.css">${one}`, { 'site.css': style }),
  );
  const player = playerOn(page);
  await player.run(() => {});
  const frame = await player
    .part('frame')
    .evaluate((part) => [getComputedStyle(part).backgroundColor, part.clientHeight]);
  expect(frame).toEqual(['rgb(16, 32, 48)', 400]);
  expect(await player.part('caption').isVisible()).toBe(false);
});

test('importing it twice, or where there is no DOM, does no harm', async () => {
  const again = '<script type="module" src="standalone/botreel-player.js"></script>';
  const page = await open(await embed(again + one));
  expect(await playerOn(page).run(({ turnCount }) => turnCount)).toBe(100);
  expect(page.problems).toEqual([]);

  const script =
    "const { BotreelPlayer } = await import('botreel/viewer'); console.log(typeof BotreelPlayer, typeof document)";
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: root,
    encoding: 'utf8',
  });
  expect(output.trim()).toBe('function undefined');
});

test('the single file plays a replay from disk, offline', async () => {
  const script = readFileSync(join(root, 'dist/standalone/botreel-player.js'), 'utf8');
  const load = `document.querySelector('botreel-player').load(new Uint8Array([${writeReplay(match).join()}]))`;
  const path = workspace().path('match.html');
  writeFileSync(
    path,
    `<!doctype html><meta charset="utf-8"><botreel-player debug></botreel-player><script type="module">${script}</script><script type="module">${load}</script>`,
  );
  const page = await open(pathToFileURL(path).href, { offline: true });
  expect(await playerOn(page).run(({ turnCount }) => turnCount)).toBe(100);
  expect(page.problems).toEqual([]);
});
