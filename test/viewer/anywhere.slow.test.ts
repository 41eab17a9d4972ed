// The element works wherever a video would.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { writeReplay } from '../../formats/replay/write.ts';
import { serveSite, useBrowser } from '../support/browser.ts';
import { match, playerOn } from './support.ts';

const open = useBrowser();
const player = (attributes = '') => `<botreel-player src="match.reel" ${attributes}></botreel-player>`;

async function site(body: string, options = {}, files = {}) {
  const html = `<!doctype html><meta charset="utf-8"><script type="module" src="botreel-player.js"></script>${body}`;
  const page = await open(
    await serveSite({ 'index.html': html, 'match.reel': writeReplay(match), ...files }),
    options,
  );
  return { page, ...playerOn(page) };
}

test.each([
  'display: flex',
  'display: flex; flex-direction: column; align-items: center',
  'display: grid; justify-items: start',
  'display: inline-block',
  'float: left',
  'display: table',
])('under "%s" it has a usable size, and fits a phone', async (style) => {
  const { page, run, element } = await site(`<div style="${style}">${player()}</div>`);
  await run(() => {});
  expect((await element.boundingBox())!.width).toBeGreaterThan(600);
  await page.setViewportSize({ width: 360, height: 700 });
  expect((await element.boundingBox())!.width).toBe(344);
});

test('a player far down the page is ready for a print, without being scrolled to', async () => {
  const { board, element } = await site(`<div style="height: 4000px"></div>${player()}`);
  await expect.poll(() => element.evaluate(({ turnCount }) => turnCount)).toBe(100);
  await expect.poll(() => board.evaluate(({ width }: HTMLCanvasElement) => width)).toBeGreaterThan(400);
});

test('it is sharp under a transform, also one that comes with a resize', async () => {
  const { page, run, board } = await site(
    `<div style="width: 400px; transform: scale(2); transform-origin: 0 0">${player()}</div>`,
  );
  await run(() => {});
  const density = () => board.evaluate((canvas: HTMLCanvasElement) => canvas.width / canvas.clientWidth);
  expect(await density()).toBe(2);
  await page.evaluate(() =>
    addEventListener('resize', () => (document.querySelector('div')!.style.transform = 'none')),
  );
  await page.setViewportSize({ width: 900, height: 700 });
  await expect.poll(density).toBe(1);
});

test('it fits a phone held sideways, and upright it wraps its caption and names the phase', async () => {
  const title = 'Robot 113 has nowhere left to go, and takes two of the enemy with it';
  const captioned = writeReplay({
    ...match,
    header: { ...match.header, captions: [{ from: 1, to: 9, title }] },
  });
  const { page, run, element, part } = await site(
    player('turn="4.5"'),
    { viewport: { width: 640, height: 360 } },
    { 'match.reel': captioned },
  );
  await run(() => {});
  expect((await element.boundingBox())!.height).toBeLessThanOrEqual(360);
  await page.setViewportSize({ width: 360, height: 640 });
  expect(
    await part('caption')
      .locator('b')
      .evaluate((text) => text.scrollWidth <= text.clientWidth),
  ).toBe(true);
  expect(await page.locator('.phase-name').innerText()).toBe('MOVE');
});

test('the keys keep working after a menu, in the list of speeds, and without controls', async () => {
  const { page, run, button, element, part } = await site(player() + player('id="bare" no-controls'));
  await run(() => {});
  await button('Highlights').click();
  await part('menu').getByRole('button').first().press('Escape');
  await page.keyboard.press('End');
  await part('ending').waitFor();
  expect(await page.locator('.phases .now').textContent()).toBe('explode');
  await page.keyboard.press('Escape');
  await part('ending').waitFor({ state: 'detached' });
  await element.getByLabel('Speed').press('k');
  expect(await run(({ playing }) => playing)).toBe(true);

  const bare = playerOn(page, '#bare');
  await bare.run(() => {});
  await bare.element.press('?');
  await bare.part('menu').getByText('Play or pause').waitFor();
});

test('before a turn, and at the start of a range, nothing of the turn before is left', async () => {
  const { turn } = match.turns.find(({ events }) => events.some(({ type }) => type === 'death'))!;
  const body = player(`id="range" turns="${turn + 1}-"`) + player('id="whole"');
  const { page } = await site(body);
  const [range, whole] = [playerOn(page, '#range'), playerOn(page, '#whole')];
  await range.run(() => {});
  await whole.run((element, to) => element.seek(to), turn);
  const after = await whole.pixels();
  await whole.run((element, to) => (element.pause(), element.seek(to - 1 + 1e-4)), turn + 1);
  await range.run((element, to) => (element.pause(), element.seek(to - 1 + 1e-4)), turn + 1);
  expect(await whole.pixels()).toBe(await range.pixels());
  await range.run((element) => element.seek(0));
  expect(await range.pixels()).not.toBe(after);
});

test.each([
  ['breaks off', /The download of .*m.reel broke off/],
  ['never answers', /m.reel: the server sent nothing for 15 seconds/],
])('a download that %s is named, and can be tried again', async (fault, message) => {
  const bytes = writeReplay(match);
  let requests = 0;
  const server = createServer((_, response) => {
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*', 'Content-Length': bytes.length });
    if (++requests > 1) response.end(bytes);
    else if (fault === 'breaks off')
      response.write(bytes.subarray(0, 99), () => setTimeout(() => response.destroy(), 200));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { page, element, part, button } = await site('<botreel-player></botreel-player>');
  await page.clock.install();
  await element.evaluate(
    (own, port) => (own.src = `http://127.0.0.1:${port}/m.reel`),
    (server.address() as AddressInfo).port,
  );
  await expect.poll(() => requests).toBe(1);
  if (fault === 'never answers') await page.clock.fastForward(16_000);
  expect(await part('error').textContent()).toMatch(message);
  await button('Try again').click();
  await part('counter').waitFor();
});
