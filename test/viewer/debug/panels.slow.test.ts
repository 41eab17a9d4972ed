import { expect, test } from 'vitest';
import { seen } from '../../../engine/games/clash/view.ts';
import { cutClip } from '../../../engine/replay/clip.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { withoutAnnex } from '../../../formats/replay/annex.ts';
import { addressOf, useBrowser } from '../../support/browser.ts';
import { workspace } from '../../support/cli.ts';
import { played, scriptedBot } from '../../support/matches.ts';
import { playerOn } from '../support.ts';
import { debuggerOn, viewing, violationsOn, WITH_CLIPBOARD } from './support.ts';

const open = useBrowser();
const MARKUP = '<img src=x onerror=alert(1)>';

/** Robot 0 is in the corner, 1 walks into its friend 2 on turn 2, and 3 attacks nothing on turn 4. */
const stage = `
A7:a . . . . . .
. . A:b A:c . . .
. . . . . . .
. . . . B:d . .
. . . . . . .
. . . . . . .
turn: a GUARD
turn: b MOVE RIGHT
turn: a GUARD
turn: d ATTACK UP
turn: a GUARD
`;
const placeOfCorner = (view) => [0, 1, 2].find((place) => seen(view.square(place), 0, 0) === 7);
const talker = {
  name: MARKUP,
  start: () => ({
    ask: ({ turn, lineCount, view }) => ({
      lines: Array(lineCount).fill(`GUARD says ${MARKUP}`),
      stderr: `@value depth ${turn * 7}\n@unit ${placeOfCorner(view)}\n@cell -1 0 red\n@label 0 1 ${MARKUP}\nNeedle ${turn}\n@arrow 1\n`,
      micros: 1500,
    }),
  }),
};
const match = await played({ stage, bots: [talker, 'guard'], timings: true });

async function start(fragment = '', replay = match, options = {}) {
  const page = await open((await viewing({ 'a.reel': replay })).url + fragment, {
    ...WITH_CLIPBOARD,
    ...options,
  });
  return { page, ...(await debuggerOn(page)) };
}

test('keys go through the markers, and the unit says what came of its command', async () => {
  const { page, place, open: openTab, button, panel } = await start();
  await openTab('Review');
  await button('Everyone').click();
  const list = (label: string) => page.getByLabel('What to list').selectOption({ label });
  await list('Own collision (1)');
  await page.keyboard.press('1');
  await page.keyboard.press('n');
  expect(await place()).toEqual({ turn: 2, phase: 'start', unit: 1 });
  expect(await page.locator('.outcome').textContent()).toBe('blocked by friendly robot 2, took 1');
  await page.waitForURL(/#turn=2&phase=start&unit=1$/);
  await openTab('Review');
  await list('Empty attack (1)');
  await openTab('Unit');
  await page.keyboard.press('n');
  expect(await panel.textContent()).toMatch(/ATTACK UP.*hit nothing/s);
  for (const key of ['End', 'p', '[', '[', ']']) await page.keyboard.press(key);
  expect(await place()).toEqual({ turn: 3, phase: 'start', unit: 3 });
});

test('drawings lie around their robot and across the edge; wrong lines and markup stay text', async () => {
  const { page, group, open: openTab, copied, panel } = await start('#turn=3&phase=start&unit=0');
  const { shapes } = playerOn(page);
  expect(await shapes('cell')).toMatchObject([{ at: { x: -1, y: 0 }, color: '#ff5a52' }]);
  expect(await shapes('label')).toContainEqual(expect.objectContaining({ text: MARKUP }));
  expect((await shapes('sight'))[0].cells).toHaveLength(25);
  expect(await group('Its log').textContent()).toMatch(/Needle 3\n@arrow 1\nA number is missing/);
  await page.keyboard.press('d');
  expect(await shapes('cell')).toEqual([]);

  await openTab('Bots');
  expect(await group('depth chart').textContent()).toContain('21');
  expect(await panel.textContent()).toContain('1.5 of 50 ms');
  expect(await copied(`Copy the output of ${MARKUP}`)).toBe(`GUARD says ${MARKUP}\n`.repeat(3));
  expect(await page.locator('botreel-player img').count()).toBe(0);
  expect(page.problems).toEqual([]);
});

test('a click on a found line, an event or a chart goes there', async () => {
  const { page, place, button, group, open: openTab, panel } = await start();
  await page.keyboard.press('/');
  await page.getByRole('searchbox').fill('needle 2');
  await panel.getByRole('button').click();
  expect(await place()).toEqual({ turn: 2, phase: 'start', unit: 0 });

  await openTab('Events');
  await button(/Robot 1 cannot move right/).click();
  expect(await place()).toEqual({ turn: 2, phase: 'move', unit: 1 });

  const plot = group('HP chart').locator('.plot');
  await plot.click({ position: { x: (await plot.boundingBox())!.width * 0.8, y: 10 } });
  expect(await place()).toEqual({ turn: 4, unit: 1 });
});

test('a clip without its annex says what is missing, and a crash shows its cause', async () => {
  const clip = await start('', withoutAnnex(cutClip(match, 3, 4)));
  await clip.open('Bots');
  expect(await clip.panel.textContent()).toContain('This clip starts after turn 2');
  await clip.open('Log');
  expect(await clip.panel.textContent()).toContain('no stderr and no messages');

  const babbler = scriptedBot(({ turn, lineCount }) => Array(lineCount).fill(turn < 3 ? 'GUARD' : 'JUMP'));
  const lost = await start('#turn=3&phase=start&unit=0', await played({ bots: [babbler, 'guard'] }));
  expect(await lost.panel.textContent()).toContain('This turn was not played');
  await lost.open('Bots');
  expect(await lost.panel.textContent()).toContain('"JUMP" is not GUARD');
  expect([...clip.page.problems, ...lost.page.problems]).toEqual([]);
});

test('in Roguelike the hero is followed, and a running plan leads back to its input', async () => {
  const stage = roguelike.stages!.named!.gauntlet;
  const { page, button, group, copied } = await start(
    '#turn=3',
    await played({ game: roguelike, bots: ['walker'], stage }),
  );
  expect(await page.locator('.outcome').textContent()).toMatch(/^stepped/);
  await group('Score chart').waitFor();
  await button('Go to turn 1').click();
  expect(await copied('Copy what it saw')).toMatch(/^#{30}\n/);
  expect(page.problems).toEqual([]);
});

test.each([
  ['dark', 1280],
  ['light', 360],
])(
  'in the %s theme at %i px, axe finds nothing and nothing overflows',
  { timeout: 120_000 },
  async (theme, width) => {
    const {
      page,
      button,
      open: openTab,
    } = await start('#turn=2&phase=start', match, { viewport: { width, height: 760 } });
    if (theme === 'light') await button('Use the light theme').click();
    const found = await violationsOn(page);
    await button(/^1 MOVE RIGHT/).click();
    await button('MOVE UP').click();
    await page.waitForURL(/#turn=2&unit=1$/);
    for (const tab of ['Unit', 'Bots', 'Events', 'Log', 'Review']) {
      await openTab(tab);
      found.push(...(await violationsOn(page)));
      const overflows = (parts: Element[]) => parts.some((part) => part.scrollWidth > part.clientWidth);
      expect(await page.locator('html, .debugger, .tab-panel').evaluateAll(overflows), tab).toBe(false);
    }
    expect(found).toEqual([]);
  },
);

test('eight players have room for their names beside the board', async () => {
  const players = Array.from({ length: 8 }, (_, player) => `player-${player}`);
  const lines = [
    { type: 'start', game: 'Eight', width: 640, height: 640, players },
    { type: 'frame' },
    { type: 'player', player: 0, output: 'GO', stderr: 'going' },
    { type: 'frame' },
    { type: 'end', scores: players.map(() => 0) },
  ];
  const folder = workspace({ 'a.jsonl': lines.map((line) => `${JSON.stringify(line)}\n`).join('') });
  await folder.json('import', 'a.jsonl', '--out', 'a.reel');
  const page = await open(await addressOf(folder.start('view', 'a.reel', '--no-open')));
  await page.setViewportSize({ width: 1300, height: 850 });
  await debuggerOn(page);
  const cut = await page
    .locator('.panel .name')
    .evaluateAll((names) => names.map(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth));
  expect(cut).toEqual(players.map(() => 0));
});
