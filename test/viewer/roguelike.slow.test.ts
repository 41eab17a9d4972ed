import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { roguelike } from '../../engine/games/roguelike/game.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { recordedBot, sketch } from '../engine/roguelike/support.ts';
import { serveSite, useBrowser } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { played } from '../support/matches.ts';

const open = useBrowser();

/** Every attack, a kill, a refusal, a potion, and a death. */
const PLAN = 'ATTACK 0 3 2 Have at you;ATTACK 1 3 2;ATTACK 2 2 0;ATTACK 3 5 2;MOVE 40 0;MOVE 4 2;MOVE 0 5';

async function openDungeon(theme: string) {
  const { json, path } = workspace({
    'map.txt': sketch('..5......', '.3.......', '4.@1D2...', '.........', '..6......', '>.....HM$'),
    'bot.js': `console.log('${PLAN}'); setInterval(() => {}, 1000);`,
  });
  const flags = ['--map', 'map.txt', '--set', 'hero.hp=185', '--no-time-limit', '--out', 'a.reel'];
  const { outcome, turns } = await json('play', 'roguelike', 'bot.js', ...flags);
  expect(outcome).toBe('died');
  const html = `<script type="module" src="botreel-player.js"></script><botreel-player src="a.reel" theme="${theme}"></botreel-player>`;
  const page = await open(await serveSite({ 'index.html': html, 'a.reel': readFileSync(path('a.reel')) }));
  await page.locator('[part=board]').waitFor();
  const pictureAt = (position: number) =>
    page.locator('botreel-player').evaluate(async (player, position) => {
      await player.ready;
      player.seek(position);
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      return player.shadowRoot.querySelector('[part=board]').toDataURL();
    }, position);
  return { page, pictureAt, turns };
}

test.each(['dark', 'light'])(
  'in the %s theme, playing and seeking back give the same pictures',
  async (theme) => {
    const { page, pictureAt, turns } = await openDungeon(theme);
    const positions = Array.from({ length: turns }, (_, turn) => [turn + 0.2, turn + 0.9]).flat();
    const pictures = new Map<number, string>();
    for (const position of positions) pictures.set(position, await pictureAt(position));
    expect(new Set(pictures.values()).size).toBe(positions.length);
    for (const position of positions.toReversed()) {
      expect((await pictureAt(position)) === pictures.get(position), `at ${position}`).toBe(true);
    }
    expect(page.problems).toEqual([]);
  },
);

test('the panel has the message, and what each attack does by now', async () => {
  const { page, pictureAt, turns } = await openDungeon('dark');
  const panel = page.locator('[part=panel]');
  await pictureAt(1);
  expect(await panel.innerText()).toMatch(/#2 Fireball\s+5 dmg, 2 MP.*Have at you/s);
  await pictureAt(turns);
  expect(await panel.innerText()).toMatch(/#2 Fireball\s+7 dmg, 2 MP/);
});

test('a row without a value is not shown, and a lost run ends with the score of its result', async () => {
  const { page, pictureAt, turns } = await openDungeon('dark');
  const panel = page.locator('[part=panel]');
  await pictureAt(2);
  expect(await panel.innerText()).toMatch(/Score\s+[1-9]/i);
  expect(await panel.innerText()).not.toContain('Says');
  await pictureAt(turns);
  expect(await panel.innerText()).toMatch(/Score\s+0\s/i);
});

test.each([360, 520, 700])('at %i px the panel still shows every row', async (width) => {
  const { page, pictureAt } = await openDungeon('dark');
  await page.setViewportSize({ width, height: 800 });
  await pictureAt(1);
  const rows = page.locator('[part=panel] .rows');
  expect(await rows.innerText()).toMatch(/Fireball.*Have at you/s);
  expect(await rows.evaluate((list) => list.scrollHeight - list.clientHeight)).toBe(0);
});

test('a screen reader hears the HP of monsters, and none of potions and exits', async () => {
  const { page } = await openDungeon('dark');
  const text = await page.locator('#board-text').textContent();
  expect(text).toMatch(/at 3, 2 with \d+ HP/);
  expect(text).toMatch(/exit[^;]* at 0, 5[;.]/);
  expect(text).not.toContain('with 0 HP');
});

test('the damage to a monster below the hero is not drawn on the hero', async () => {
  const stage = sketch('.........', '.........', '..@......', '..6......', '........>');
  const withDamage = async (damage: number) => {
    const bots = [recordedBot('ATTACK 0 2 3', 'MOVE 2 2')];
    const rules = { turns: 3, 'attacks.0.damage': damage };
    return writeReplay(await played({ game: roguelike, stage, bots, rules }));
  };
  const html = `<script type="module" src="botreel-player.js"></script>
<botreel-player src="a.reel"></botreel-player><botreel-player src="b.reel"></botreel-player>`;
  const files = { 'index.html': html, 'a.reel': await withDamage(4), 'b.reel': await withDamage(7) };
  const page = await open(await serveSite(files), { viewport: { width: 1000, height: 1600 } });
  /** The highest row of pixels in which the two matches differ. */
  const topOfDifference = (position: number) =>
    page.locator('botreel-player').evaluateAll(async (players, position) => {
      await customElements.whenDefined('botreel-player');
      await Promise.all(players.map(({ ready }) => ready));
      for (const player of players) player.seek(position);
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      const [a, b] = players.map(({ shadowRoot }) => {
        const board = shadowRoot.querySelector('[part=board]');
        return board.getContext('2d').getImageData(0, 0, board.width, board.height);
      });
      return Math.floor(a.data.findIndex((value, at) => value !== b.data[at]) / 4 / a.width);
    }, position);
  // Two turns later, only the monster's bar tells them apart.
  const bar = await topOfDifference(2.9);
  expect(bar).toBeGreaterThan(0);
  expect(await topOfDifference(0.5)).toBeGreaterThanOrEqual(bar);
});
