import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cutClip } from '../../../engine/replay/clip.ts';
import { loadReplay } from '../../../engine/replay/load.ts';
import { exportReplay } from '../../../entries/node.ts';
import { botDrawings, describeHeat } from '../../../viewer/render/bot-drawings.ts';
import { heatColor } from '../../../viewer/render/heat.ts';
import { fitSharply, toPixels } from '../../../viewer/render/layout.ts';
import { loadScene } from '../../../viewer/scenes/registry.ts';
import { workspace } from '../../support/cli.ts';
import { played, recordingOf } from '../../support/matches.ts';
import { decode } from './support.ts';

test("--drawings paints what a bot drew, leaves each unit's HP as it was, and tells of a bad line", async () => {
  const match = await played({ bots: ['guard', 'guard'], rules: { turns: 1 } });
  const { units } = match.header.board;
  const cover = ({ x, y }) =>
    `@heat ${x} ${y} ${x}\n@cell ${x} ${y} red\n@label ${x} ${y} hello\n@circle ${x + 1} ${y} 1\n` +
    `@path ${x - 1} ${y} ${x + 1} ${y}\n@arrow ${x} ${y - 1} ${x} ${y + 1}\n`;
  match.turns[0].answers[0].stderr = `@circle 1\n${units.map(cover).join('')}`;
  const { path } = workspace();
  const warnings = [];
  const picture = async (drawings: boolean) => {
    const options = { turn: 0, width: 800, drawings, onWarning: (text) => warnings.push(text) };
    await exportReplay(match, path('m.png'), options);
    return decode(readFileSync(path('m.png')));
  };
  const [bare, drawn] = [await picture(false), await picture(true)];
  const layout = fitSharply((await loadScene(match)).area, bare);
  const around = ({ data, width }, unit, reach: number) => {
    const { x, y } = toPixels(layout, unit);
    const side = Math.round(2 * reach * layout.cell);
    const start = (row: number) => 4 * (Math.round(y - side / 2 + row) * width + Math.round(x - side / 2));
    return Array.from({ length: side }, (_, row) => data.slice(start(row), start(row) + 4 * side)).join();
  };
  expect(units.filter((unit) => around(drawn, unit, 0.15) === around(bare, unit, 0.15))).toEqual(units);
  expect(units.filter((unit) => around(drawn, unit, 0.5) === around(bare, unit, 0.5))).toEqual([]);
  expect(warnings).toEqual([expect.stringMatching(/"@circle 1" is left out. A number is missing/)]);
});

test("the heat scale's lightness rises evenly", () => {
  const linear = (pair: string) => ((parseInt(pair, 16) / 255 + 0.055) / 1.055) ** 2.4;
  const lightness = Array.from({ length: 11 }, (_, value) => {
    const [red, green, blue] = heatColor({ low: 0, high: 10 }, value).match(/\w\w/g).map(linear);
    return 116 * Math.cbrt(0.2126 * red + 0.7152 * green + 0.0722 * blue) - 16;
  });
  for (const [index, next] of lightness.slice(1).entries())
    expect(Math.abs(next - lightness[index] - (lightness[10] - lightness[0]) / 10)).toBeLessThan(1);
});

async function drawnMatch(board: string, ...shapes: object[]) {
  const turn = (stderr: string) => [{ type: 'player', player: 0, stderr }, { type: 'frame' }];
  const lines = [
    { type: 'start', game: 'Grid', width: 800, height: 400, players: ['a'] },
    ...shapes,
    { type: 'frame' },
    ...turn(board),
    ...turn('@heat 0 0 5\n@heat 3 1 7\n@cell 1 1'),
    { type: 'end', scores: [1] },
  ];
  return recordingOf(await loadReplay(Buffer.from(lines.map((line) => JSON.stringify(line)).join('\n'))));
}

test("@board lays a bot's cells over the picture for the whole match, and in a clip", async () => {
  const match = await drawnMatch('@board 4 2 100 50 400 100', { type: 'circle', id: 'a', radius: 9 });
  for (const shown of [match, recordingOf(cutClip(match, 2, 2))]) {
    const shapes = botDrawings(shown, await loadScene(shown), 2);
    expect(shapes).toMatchObject([{ kind: 'heat' }, { kind: 'cell', at: { x: 250, y: 125 } }]);
    const numbers = [
      { x: 101, y: 51 },
      { x: 499, y: 149 },
      { x: 250, y: 125 },
    ].map((point) => describeHeat(shown, shapes, point));
    expect(numbers).toEqual([['5'], ['7'], []]);
  }
});

test('without a picture it is a plain grid of square cells', async () => {
  const match = await drawnMatch('@board 4 4');
  const grid = botDrawings(match, await loadScene(match), 1)[0];
  expect(grid).toMatchObject({ kind: 'grid', columns: 4, rows: 4, area: { width: 384, height: 384 } });
});
