// Seeded sequences of what a user does. After each action, the counter, boards, panels and address must agree.
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { turnOf } from '../../../engine/replay/position.ts';
import { Random } from '../../../engine/game/random.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { startServer } from '../../../viewer/app/node/server.ts';
import { positionOf, readPlace } from '../../../viewer/player/place.ts';
import { useBrowser } from '../../support/browser.ts';
import { workspace } from '../../support/cli.ts';
import { played } from '../../support/matches.ts';

const open = useBrowser();
const SEEDS = Number(process.env.USE_SEEDS ?? 1);
const ACTIONS = 25;
const KEYS = [
  'ArrowLeft',
  'ArrowRight',
  ',',
  '.',
  'Home',
  'End',
  'u',
  'U',
  'Escape',
  '[',
  ']',
  'n',
  'o',
  '1',
  '2',
  '3',
];

const clashWith = (bot: string, turns: number) => played({ bots: [bot, 'author'], rules: { turns } });
const dungeonWith = (bot: string) =>
  played({ game: roguelike, bots: [bot], stage: roguelike.stages!.named!.gauntlet });
const VERSIONS = {
  clash: [await clashWith('hunter', 30), await clashWith('brawler', 30), await clashWith('hunter', 12)],
  roguelike: [await dungeonWith('walker'), await dungeonWith('pathfinder')],
};

/** In the page: what each player shows, and what it should by its own replay. */
function observe(players) {
  return players.map((player) => {
    const { state, shadowRoot, turn, selected, playing } = player;
    if (!state || !player.screen) return undefined;
    const { recording, clock } = state;
    const texts = (root, selector) =>
      [...root.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());
    const board = recording.boardAt(turn);
    const stats =
      turn === recording.end
        ? recording.result.stats
        : recording.header.players.map((_, seat) => recording.game.stats(board, seat));
    const controls = player.noControls ? player.getRootNode() : shadowRoot;
    return {
      turn,
      selected,
      playing,
      clock: clock.position,
      end: recording.end,
      phases: recording.game.phases,
      drawn: player.screen.projection?.picture.position,
      counter: Number(texts(controls, '.counter b')[0]),
      heading: texts(shadowRoot, '.turn-bar > b')[0],
      figures: texts(shadowRoot, '.side .stat dd').map(Number),
      trueFigures: stats.flatMap(Object.values),
      isMarked: player.screen.shapes.some(({ kind }) => kind === 'brackets'),
      isOnBoard: board.units.some(({ id }) => id === selected),
    };
  });
}

async function checkAgreement(page: Page, count: number) {
  const seen = await page.locator('botreel-player').evaluateAll(observe);
  expect(seen.filter(Boolean)).toHaveLength(count);
  const [{ clock, selected, phases }] = seen;
  const place = readPlace(new URL(page.url()).hash);
  if (place || clock > 0) expect(positionOf(place!, phases)).toBeCloseTo(clock, 3);
  if (place || selected !== null) expect(place?.unit ?? null).toBe(selected);
  for (const own of seen) {
    const turn = Math.min(clock, own.end);
    expect(own).toMatchObject({
      playing: false,
      turn,
      drawn: turn,
      selected,
      counter: turnOf(clock),
      figures: own.trueFigures,
      isMarked: own.isOnBoard,
    });
    if (count === 1) expect(own.heading).toBe(`Turn ${Math.max(1, turnOf(turn))}`);
  }
}

const cases = Array.from({ length: SEEDS }, (_, index) => [
  { game: 'clash', count: 1, seed: index + 1 },
  { game: 'roguelike', count: 1, seed: index + 101 },
  { game: 'clash', count: 2, seed: index + 201 },
]).flat();

test.for(cases)('$count of $game, seed $seed', { timeout: 180_000 }, async ({ game, count, seed }) => {
  const random = new Random(seed);
  const versions = VERSIONS[game];
  const { write, path } = workspace({ a: writeReplay(versions[0]), b: writeReplay(versions.at(-1)) });
  const server = await startServer(['a', 'b'].slice(0, count).map(path));
  onTestFinished(() => server.close());
  const page = await open();
  page.on('dialog', (dialog) => dialog.accept());
  const listening = (go: () => Promise<unknown>) =>
    Promise.all([page.waitForResponse('**/catalog.json*'), go()]);
  const player = () => page.locator('botreel-player').nth(random.below(count));
  const clickIn = async (selector: string) => {
    const { x, y, width, height } = (await page.locator(selector).last().boundingBox())!;
    await page.mouse.click(x + random.between(0, width), y + random.between(0, height));
  };
  const pause = () => player().evaluate((element) => element.pause());

  const actions = {
    key: () => player().press(random.pick(KEYS)),
    seek: () => player().evaluate((element, to) => element.seek(to), random.between(0, 30)),
    scrub: () => clickIn('[part=scrubber] input'),
    click: () => clickIn('[part=board]'),
    async play() {
      await player().press('k');
      await page.waitForTimeout(random.below(300));
      await pause();
    },
    link: () =>
      page.evaluate(
        (hash) => (location.hash = hash),
        `#turn=${1 + random.below(12)}&unit=${random.below(6)}`,
      ),
    async reload() {
      const before = await player().evaluate(({ state }) => state.clock.position);
      await listening(() => page.reload());
      const reached = () =>
        page
          .locator('botreel-player')
          .first()
          .evaluate(
            ({ state }, from) =>
              state &&
              Math.abs(
                state.clock.position -
                  Math.min(from, Math.max(...state.clock.players.map(({ recording }) => recording.end))),
              ),
            before,
          );
      if (before > 0) await expect.poll(reached).toBeLessThan(0.001);
    },
    async save() {
      const next = random.pick(versions);
      write('a', writeReplay(next));
      await expect
        .poll(() =>
          page
            .locator('botreel-player')
            .first()
            .evaluate(({ state }) => state.recording.result.digest),
        )
        .toBe(next.result.digest);
    },
    async branch() {
      await player().press('u');
      await player().press('1');
      const choices = await page.locator('.choices .chip').all();
      if (choices.length > 0) await random.pick(choices).click();
      const playOn = page.getByRole('button', { name: 'Play on' }).first();
      if (random.below(2) && (await playOn.count()) > 0) await playOn.click();
      await page.getByLabel('The bots are playing').first().waitFor({ state: 'detached' });
      await pause();
    },
  };

  await listening(() => page.goto(server.url));
  const done: string[] = [];
  for (let step = 0; step <= ACTIONS; step++) {
    await expect
      .poll(
        () =>
          checkAgreement(page, count).then(
            () => 'agreed',
            (error) => `${done.join()}: ${error.message} ${JSON.stringify([error.actual, error.expected])}`,
          ),
        { timeout: 8000 },
      )
      .toBe('agreed');
    done.push(random.pick(Object.keys(actions)));
    await actions[done.at(-1)!]();
  }
  expect(page.problems).toEqual([]);
});
