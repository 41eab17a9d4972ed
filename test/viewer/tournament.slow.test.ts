import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { KEEP_ALL } from '../support/arena.ts';
import { serveSite, useBrowser } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { root } from '../support/reference.ts';
import { violationsOn } from './debug/support.ts';
import { playerOn } from './support.ts';

const open = useBrowser();
const GAMES = {
  clash: { bots: ['weak=random', 'hunter', 'brawler', '--set', 'turns=20'], flags: [] },
  'connect-four': {
    bots: ['weak=greedy', 'planner'],
    flags: ['--game', `${root}samples/connect-four/game.ts`],
  },
};

async function arenaOf(game: string) {
  const space = workspace();
  const { bots, flags } = GAMES[game];
  await space.json('arena', game, ...bots, ...flags, '--matches', '2', '--seed', '1', ...KEEP_ALL);
  return { ...space, flags };
}

test.each([
  ['clash', 'dark', 360],
  ['connect-four', 'light', 1100],
] as const)(
  'in %s (%s, %i px), the keyboard leads from the standings to a playing match',
  async (game, colorScheme, width) => {
    const { json, dir, flags } = await arenaOf(game);
    await json('publish', 'd', '--out', 'sub/path', ...flags);
    const url = await serveSite(
      {},
      { folder: dir, headers: { 'Content-Security-Policy': "default-src 'self'" } },
    );
    const page = await open(`${url}sub/path/`, { colorScheme, viewport: { width, height: 740 } });
    const check = async () => {
      expect(await violationsOn(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    };
    expect(await playerOn(page).run(({ error }) => error)).toBeNull();
    await check();
    await page.getByRole('region', { name: 'Standings' }).getByRole('link', { name: 'weak' }).press('Enter');
    await page.getByRole('heading', { name: 'weak', level: 1 }).waitFor();
    await check();
    await page.getByRole('link', { name: /Loss/ }).first().press('Enter');
    await page.waitForURL(/matches\/\d+\.html$/);
    await expect.poll(playerOn(page).turn).toBeGreaterThan(0.5);
    await playerOn(page).run((player) => player.pause());
    await check();
    expect(page.problems).toEqual([]);
  },
);

test('a long name leaves the figures of the report in sight, and the podium its shape', async () => {
  const { json, path } = workspace();
  const bots = [`${'Wolfeschlegelstein_'.repeat(4)}=random`, 'hunter', 'brawler', '--set', 'turns=20'];
  await json('arena', 'clash', ...bots, '--matches', '2', '--seed', '1', '--dir', 'd');
  await json('publish', 'd', '--out', 'site');
  const page = await open(pathToFileURL(path('d/report.html')).href, {
    viewport: { width: 1200, height: 740 },
  });
  const hidden = () =>
    page
      .locator('.scroll')
      .evaluateAll((boxes) =>
        boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.ariaLabel),
      );
  expect(await hidden()).toEqual([]);
  await page.setViewportSize({ width: 400, height: 740 });
  expect(await hidden()).toEqual([]);
  await page.goto(await serveSite({}, { folder: path('site') }));
  const steps = await page.locator('.podium li').evaluateAll((all) => all.map((step) => step.clientHeight));
  expect(steps[2]).toBeLessThan(steps[0]);
});

test.each(Object.keys(GAMES))(
  "in %s, a click in the arena's report plays the match from disk",
  async (game) => {
    const { path } = await arenaOf(game);
    const page = await open(pathToFileURL(path('d/report.html')).href);
    const link = page.getByRole('link', { name: /Match \d/ }).first();
    await link.click();
    await expect.poll(playerOn(page).turn).toBeGreaterThan(0.5);
    expect(await page.getByRole('dialog').textContent()).toContain(await link.getAttribute('href'));
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await expect.poll(() => playerOn(page).run(({ playing }) => playing)).toBe(false);
    expect(page.problems).toEqual([]);
  },
);

test("a link from the arena's report opens that match, whose board can be read on a phone held sideways", async () => {
  const { path } = await arenaOf(Object.keys(GAMES)[0]);
  const page = await open(pathToFileURL(path('d/report.html')).href, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const link = page.getByRole('link', { name: /Match \d/ }).last();
  await link.click();
  await playerOn(page).run((player) => player.ready.then(() => (player.pause(), player.seek(3))));
  await page.keyboard.press('l');
  await page.getByText('Copied').first().waitFor();

  const linked = await open(await page.evaluate(() => navigator.clipboard.readText()), {
    viewport: { width: 700, height: 360 },
  });
  await expect.poll(playerOn(linked).turn).toBe(3);
  expect(await linked.getByRole('dialog').textContent()).toContain(await link.getAttribute('href'));
  expect((await playerOn(linked).board.boundingBox()).height).toBeGreaterThan(200);
});
