import { expect, test } from 'vitest';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { THEME_COLORS } from '../../../viewer/render/theme.ts';
import { useBrowser } from '../../support/browser.ts';
import { embed, match, play, playerOn } from '../support.ts';
import { decode, distance, renderer } from './support.ts';

const open = useBrowser();
const dungeon = await play({ game: roguelike, bots: ['pathfinder'], stage: roguelike.stages.named.gauntlet });

test.each([
  { game: 'clash', replay: match, turn: 40, theme: 'dark' },
  { game: 'clash', replay: match, turn: 30.7, theme: 'light' },
  { game: 'roguelike', replay: dungeon, turn: 6.6, theme: 'dark' },
  { game: 'roguelike', replay: dungeon, turn: 12, theme: 'light' },
])("a PNG is the element's picture: $game at $turn, $theme", async ({ replay, turn, theme }) => {
  const body = `<botreel-player src="a.reel" turn="${turn}" theme="${theme}"></botreel-player>`;
  const player = playerOn(await open(await embed(body, { 'a.reel': writeReplay(replay) })));
  await player.run((element) => element.updateComplete);
  const url = await player.board.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const { background } = THEME_COLORS[theme];
  const expected = await decode(Buffer.from(url.split(',')[1], 'base64'), background);
  const flags = `--turn ${turn} --theme ${theme} --width ${expected.width} --height ${expected.height}`;
  const exported = await decode(await renderer(replay).make('a.png', ...flags.split(' ')), background);
  const { mean, far } = distance(exported, expected);
  expect(new Set(expected.data).size).toBeGreaterThan(200);
  expect(mean).toBeLessThan(1);
  expect(far).toBeLessThan(0.002);
});

test('a PNG shows the end of the match or of the range, in the shape of the board', async () => {
  const { make } = renderer();
  const png = (...flags: string[]) => make('a.png', '--width', '300', ...flags);
  const end = await png();
  expect(await decode(end)).toMatchObject({ width: 300, height: 300 });
  expect(end.equals(await png('--turn', '100'))).toBe(true);
  const range = await png('--turns', '10-30');
  expect(range.equals(await png('--turn', '30'))).toBe(true);
  expect(range.equals(end)).toBe(false);
});

test('a caption is drawn under the board, on its own turns only', async () => {
  const { make } = renderer();
  const png = async (...flags: string[]) =>
    decode(await make('a.png', '--width', '360', '--turn', '12', ...flags));
  const plain = await png('--scoreboard');
  const captioned = await png('--caption', '10-12=Ловушка: the trap closes');
  expect(distance(plain, await png('--caption', '13-14=Too early')).mean).toBe(0);
  const firstChange = plain.data.findIndex((value, at) => value !== captioned.data[at]);
  expect(firstChange / plain.data.length).toBeGreaterThan(0.93);
});

test('a name of any length stays on its side of the scoreboard', async () => {
  const named = async (name: string) => {
    const players = [{ name }, match.header.players[1]];
    const { make } = renderer({ ...match, header: { ...match.header, players } });
    return decode(await make('a.png', '--width', '360', '--turn', '5', '--scoreboard'));
  };
  const [{ data: short }, { data: long }] = [await named('a'), await named('W\n\u0000'.repeat(10_000))];
  const columns = new Set(Array.from(short.keys(), (at) => (short[at] === long[at] ? 0 : (at >> 2) % 360)));
  expect(Math.max(...columns)).toBeGreaterThan(100);
  expect(Math.max(...columns)).toBeLessThan(130);
});
