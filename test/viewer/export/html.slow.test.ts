import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { findHighlights } from '../../../engine/analysis/highlights.ts';
import type { BotreelPlayer } from '../../../viewer/player/element.ts';
import { useBrowser } from '../../support/browser.ts';
import { root } from '../../support/reference.ts';
import { match, playerOn, playToEnd } from '../support.ts';
import { decode, distance, renderer } from './support.ts';
import { recordingOf } from '../../support/matches.ts';

const open = useBrowser();

/** Offline, and paused at first, as for a reader who asks for reduced motion. */
async function openFromDisk(path: string) {
  const page = await open(undefined, { offline: true, reducedMotion: 'reduce' });
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  const url = pathToFileURL(path).href;
  await page.goto(url);
  const player = playerOn(page);
  expect(await player.run((element) => element.error)).toBeNull();
  const expectQuiet = () => expect([requests, page.problems]).toEqual([[url], []]);
  return { page, player, expectQuiet };
}

test('a page plays its range from disk, and asks for nothing', async () => {
  const { make, path } = renderer();
  await make('a.html', '--turns', '10-14', '--speed', '16', '--theme', 'light');
  const { player, expectQuiet } = await openFromDisk(path('a.html'));
  expect(await player.run(({ turn, speed, theme }) => [turn, speed, theme])).toEqual([9, 16, 'light']);
  expect(await player.run(playToEnd)).toBe(14);
  expectQuiet();
});

test('names, titles and captions stay text', async () => {
  const text = '</title></script><script>window.ran = 1</script><!--<script> $& "<img src=x>';
  const players = [{ name: text }, { name: '<!--' }];
  const { make, path } = renderer({ ...match, header: { ...match.header, players } });
  await make('a.html', '--title', text, '--caption', `1-3=${text}`);
  await make('best.html', '--highlights', '5');
  const { page, player, expectQuiet } = await openFromDisk(path('a.html'));
  await player.run((element) => element.seek(2));
  expect(await page.title()).toBe(text);
  expect(await player.part('name').allTextContents()).toEqual([text, '<!--']);
  await expect.poll(() => player.part('caption').textContent()).toContain(text);
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
  expectQuiet();
  (await openFromDisk(path('best.html'))).expectQuiet();
});

test('with highlights, it shows the title, plays just those, and ends on the result', async () => {
  const { make, path } = renderer();
  await make('a.html', '--highlights', '2', '--speed', '8', '--title', 'The final');
  const { player } = await openFromDisk(path('a.html'));
  const title = player.element.locator('.ending', { hasText: 'The final' });
  await title.waitFor();
  const seen = await player.run(
    (element: BotreelPlayer) =>
      new Promise<number[]>((resolve) => {
        const positions = [element.turn];
        element.addEventListener('turnchange', () => positions.push(element.turn));
        element.addEventListener('ended', () => resolve(positions));
        element.play();
      }),
  );
  const highlights = findHighlights(recordingOf(match), 2);
  const places = seen.map((position) =>
    highlights.findIndex(({ from, to }) => position >= from - 1 && position <= to),
  );
  expect([...new Set(places)]).toEqual([0, 1]);
  expect(seen.at(-1)).toBe(highlights[1].to);
  await player.part('ending').getByText(/wins/).waitFor();
  expect(await title.count()).toBe(0);
});

test("a user's game looks the same in a page, a PNG and a GIF", async () => {
  const { make, path, run, write } = renderer();
  const sample = (name: string) => readFileSync(join(root, 'samples/light-cycles', name), 'utf8');
  write('rules.ts', sample('rules.ts'));
  write('game.ts', `${sample('game.ts')}\nObject.assign(globalThis, { motto: '</script><!--<script>' });`);
  const game = ['--game', 'game.ts'];
  const played = await run(
    'play',
    'cycles',
    'straight',
    'roomy',
    '--seed',
    '1',
    '--out',
    'match.reel',
    ...game,
  );
  expect(played.code, played.stderr).toBe(0);
  await make('a.html', '--theme', 'dark', '--turns', '4-5', ...game);
  const { page, player, expectQuiet } = await openFromDisk(path('a.html'));
  expect(await page.evaluate('motto')).toBe('</script><!--<script>');
  const url = await player.board.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const expected = await decode(Buffer.from(url.split(',')[1], 'base64'), '#0b1020');
  const flags = ['--width', String(expected.width), '--height', String(expected.height), ...game];
  const png = await make('a.png', '--turn', '3', ...flags);
  const gif = await make('a.gif', '--turns', '4', '--no-scoreboard', '--speed', '4', ...flags);
  for (const file of [png, gif])
    expect(distance(await decode(file, '#0b1020'), expected).mean).toBeLessThan(1);
  expectQuiet();
});
