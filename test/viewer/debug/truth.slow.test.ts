// A failure is told wherever its result is, and the debugger shows the truth where it can be read.
import { expect, onTestFinished, test } from 'vitest';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { readLog } from '../../../formats/drawing-lines.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { startServer } from '../../../viewer/app/node/server.ts';
import { addressOf, useBrowser } from '../../support/browser.ts';
import { workspace } from '../../support/cli.ts';
import { played } from '../../support/matches.ts';
import { playerOn } from '../support.ts';
import { debuggerOn, viewing } from './support.ts';

const open = useBrowser();
const TRACE = 'It exited with code 1. Its stderr ended with:\n  x = [1][n]\n      ^^^^^^';

/** It guards and logs, until it crashes. */
const mine = (crashOn: number, log = (_place: number) => '') => ({
  name: 'mine',
  start: () => ({
    ask: ({ turn, lineCount }) =>
      turn === crashOn
        ? { lines: [], failure: { reason: 'crashed', detail: TRACE } }
        : {
            lines: Array(lineCount).fill('GUARD'),
            stderr: Array.from({ length: lineCount }, (_, place) => log(place)).join(''),
          },
  }),
});
const match = (crashOn: number, log?, options = {}) =>
  played({ bots: [mine(crashOn, log), 'guard'], rules: { turns: 90 }, ...options });
const [whole, lateCrash, earlyCrash] = [await match(0), await match(80), await match(5)];

/** A server like that of `play --watch`, with `save` in place of the bot's author. */
async function watching(first, place = '') {
  const { write, path } = workspace(first && { m: writeReplay(first) });
  const server = await startServer(first ? [path('m')] : []);
  onTestFinished(() => server.close().catch(() => {}));
  if (!first) server.status = { problem: 'bot.cpp:1:1: error\n    1 | x\n      | ^' };
  const page = await open(server.url + place);
  const player = playerOn(page);
  const save = async (next) => {
    write('m', writeReplay(next));
    server.setFiles([path('m')]);
    server.status = {};
    await expect.poll(() => player.element.evaluate(({ turnCount }) => turnCount)).toBe(next.end);
  };
  return { page, player, save, server };
}

const fontOf = (locator) => locator.evaluate((element) => getComputedStyle(element).fontFamily);

test('after a save, a crash is told with its turn and its cause, in columns', async () => {
  const { page, save } = await watching(whole, '#turn=11');
  const { group } = await debuggerOn(page);
  await save(lateCrash);
  expect(await group('Reloaded').textContent()).toMatch(
    /guard wins · mine crashed on turn 80.*exited with code 1/s,
  );
  expect(await fontOf(group('Reloaded').getByText('^^^^^^'))).toContain('monospace');
});

test('a crash moves the playhead only until the match is long enough again, or the user moves it', async () => {
  const { page, player, save } = await watching(whole, '#turn=11');
  await debuggerOn(page);
  await save(earlyCrash);
  await save(whole);
  await expect.poll(player.turn).toBe(11);
  await save(earlyCrash);
  await player.run((element) => element.seek(3));
  await save(whole);
  expect(await player.turn()).toBe(3);
});

test('a bot that does not compile at the start is shown as such, and so is a server that has stopped', async () => {
  const { page, save, server } = await watching(undefined);
  expect(await page.locator('.warning').textContent()).toContain('There is no match yet.');
  expect(await fontOf(page.locator('.warning pre'))).toContain('monospace');
  await save(whole);
  await page.locator('.warning').waitFor({ state: 'detached' });
  await server.close();
  await page.getByText('The server has stopped').waitFor();
});

test('a match with a crash says so first, in the review, to its robots and in a comparison', async () => {
  const { url } = await viewing({ 'a.reel': whole, 'b.reel': lateCrash });
  const page = await open(`${url}?replay=b.reel#turn=80&unit=0`);
  const { group, panel, open: openTab } = await debuggerOn(page);
  expect(await group('Failures').textContent()).toContain('mine crashed on turn 80');
  expect(await panel.textContent()).toContain('the turn was not played: mine crashed on turn 80');
  await openTab('Review');
  expect(await panel.textContent()).toMatch(/^\s*mine crashed on turn 80/);
  await page.goto(url);
  await page
    .getByText(/mine crashed on turn 80.*exited with code 1/)
    .first()
    .waitFor();
});

test.each(['clash', 'roguelike'])(
  'in %s labels are drawn, and a value is charted as it was printed',
  async (game) => {
    const log = (place: number) =>
      `@label 0 0 -1234.5\n@label ${game === 'clash' ? 14 : 29} 0 black WIDE-1234.5\n${place ? '' : '@value x 123457.7\n'}`;
    const hero = {
      name: 'hero',
      start: () => ({ ask: () => ({ lines: ['MOVE 1 1'], stderr: `hello\n${log(0)}` }) }),
    };
    const replay = await (game === 'clash'
      ? match(0, log)
      : played({ game: roguelike, bots: [hero], rules: { turns: 3 } }));
    const page = await open(`${(await viewing({ 'a.reel': replay })).url}#turn=1`);
    const { open: openTab, group } = await debuggerOn(page);
    expect((await playerOn(page).shapes('label')).at(-1)).toMatchObject({ text: 'WIDE-1234.5' });
    if (game === 'roguelike') expect(await group('Its log').textContent()).toContain('hello');
    await openTab('Bots');
    expect(await group('x chart').textContent()).toContain('123457.7');
  },
);

test('after a cut in a log, nothing goes to the unit from before it', () => {
  const lines = readLog(
    '@unit 0\nfirst\n[99 characters left out]\nsecond\n@cell 1 1\n@unit 2\n@cell 1 1\n',
    3,
  );
  expect(lines.slice(3).map(({ place, mark }) => [place, mark?.kind])).toEqual([
    [null, undefined],
    [null, undefined],
    [2, 'unit'],
    [2, 'cell'],
  ]);
  expect(readLog('first\n[99 characters left out]\n@cell 1 1\n', 3)[2].mark?.kind).toBe('cell');
});

test("a unit's panel opens from its top, and a list is found as it was left", async () => {
  const page = await open(
    `${(await viewing({ 'a.reel': await match(0, (place) => `note ${place}\n`) })).url}#turn=85`,
  );
  const { panel, button, open: openTab } = await debuggerOn(page);
  const top = () => panel.evaluate(({ scrollTop }) => scrollTop);
  const scroll = () =>
    panel.evaluate(
      (element) =>
        new Promise((done) => (element.addEventListener('scroll', done), (element.scrollTop = 900))),
    );
  await scroll();
  await panel
    .locator('.row')
    .nth(45)
    .evaluate((row: HTMLElement) => row.click());
  await button('All units').waitFor();
  expect(await top()).toBe(0);
  await button('All units').click();
  await expect.poll(top).toBeGreaterThan(800);

  await page.keyboard.press('/');
  await page.getByRole('searchbox').fill('note 1');
  await page.keyboard.press('Escape');
  await scroll();
  await openTab('Events');
  await openTab('Log');
  expect([await page.getByRole('searchbox').inputValue(), (await top()) > 800]).toEqual(['note 1', true]);
});

test('the list of files keeps its filter and its place', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 45 }, (_, index) => [
      `${index < 40 ? 'a' : 'b'}${index}.reel`,
      writeReplay(earlyCrash),
    ]),
  );
  const page = await open(await addressOf(workspace(files).start('view', '.', '--no-open')));
  await page.getByRole('searchbox').fill('a');
  await page.getByRole('link', { name: /a39.reel.*guard wins/ }).click();
  await page.getByRole('link', { name: 'All replays' }).click();
  await page.getByText('40 replays').waitFor();
  await expect.poll(() => page.locator('main').evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(500);
});

test.each([
  [700, 720],
  [390, 720],
  [640, 360],
])('at %i by %i, the board, the turn and the panel are in sight together', async (width, height) => {
  const page = await open(`${(await viewing({ 'a.reel': whole })).url}#turn=40`, {
    viewport: { width, height },
  });
  const { panel } = await debuggerOn(page);
  await panel.locator('.row').last().scrollIntoViewIfNeeded();
  for (const part of [playerOn(page).board, playerOn(page).part('counter')]) {
    const box = (await part.boundingBox())!;
    expect([box.y >= 0, box.y + box.height <= height]).toEqual([true, true]);
  }
  expect((await panel.boundingBox())!.y).toBeLessThan(height - 100);
});

test.each([
  [20, 'of 1000 ms'],
  [Infinity, 'with no limit'],
])('under a time scale of %d, the limit is the one that applied', async (timeScale, text) => {
  const page = await open(
    `${(await viewing({ 'a.reel': await match(9, undefined, { timings: true, timeScale }) })).url}#turn=3`,
  );
  const { open: openTab, group } = await debuggerOn(page);
  await openTab('Bots');
  expect(await group('mine').textContent()).toContain(text);
});

test("Roguelike's text board has the hero's figures", async () => {
  const dungeon = await played({ game: roguelike, bots: ['walker'], rules: { turns: 1 } });
  const { score, mp, units } = dungeon.boardAt(1);
  expect(roguelike.drawText!(dungeon.boardAt(1))).toContain(
    `has ${units.at(-1).hp} HP, ${mp} MP and a score of ${score}`,
  );
});
