import { Canvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { DrawnReplayBuilder } from '../../engine/games/drawn/builder.ts';
import { imageSize } from '../../formats/drawn/image-file.ts';
import { loadDrawnScene } from '../../viewer/scenes/drawn/scene.ts';
import { assetsOf, BOX, demo, imported, jsonLines, png, RACE, stageOf, START } from './support.ts';
import { recordingOf } from '../support/matches.ts';

function claiming(width: number, height: number) {
  const file = png('r');
  file.writeUInt32BE(width, 16);
  file.writeUInt32BE(height, 20);
  return file;
}

const chain = (depth: number) =>
  demo([
    `CR${';G'.repeat(depth)}\nU1 1 v 1;${Array.from({ length: depth }, (_, index) => `${index + 2} 1 v 1 ch ${index + 1}`).join(';')}`,
  ]);
const sprites = (...names: string[]) =>
  demo([
    `C${names.map(() => 'S').join(';')}\nU${names.map((name, index) => `${index + 1} 1 v 1 i ${name}`).join(';')}`,
  ]);

test("the room for the bots' input counts bytes, as the file's limit does", () => {
  const builder = new DrawnReplayBuilder({ gameTitle: 'Walls', width: 9, height: 9, names: ['ann'] });
  builder.closeFrame(0);
  for (let turn = 1; turn <= 5; turn++) {
    builder.addSpeech(0, { input: '█'.repeat(2 ** 20) });
    builder.closeFrame(1);
  }
  expect(builder.turns.map(({ answers }) => 'input' in answers[0])).toEqual([true, true, true, true, false]);
});

test('groups nest 32 deep, and no deeper', async () => {
  expect((await stageOf(chain(32))).at(0).color(5, 5)).toBe('fff');
  await expect(imported(chain(33))).rejects.toThrow(/nest deeper than the limit of 32/);
});

test('the depth of groups is counted in whichever order they were made', async () => {
  const outerFirst = (depth: number) => [
    START,
    ...Array.from({ length: depth + 1 }, (_, id) => ({ type: 'group', id })),
    ...Array.from({ length: depth }, (_, id) => ({ type: 'set', id, children: [id + 1] })),
  ];
  // The first leaf is walked before the groups, whose depths the second one then takes over.
  const twoLeaves = (depth: number) => [
    START,
    BOX,
    ...outerFirst(depth - 1).slice(1),
    { type: 'circle', id: 'deep' },
    { type: 'set', id: 5, children: [6, 'box'] },
    { type: 'set', id: depth - 1, children: ['deep'] },
  ];
  for (const lines of [outerFirst, twoLeaves]) {
    await imported(jsonLines(lines(32)));
    await expect(imported(jsonLines(lines(33)))).rejects.toThrow(/nest deeper than the limit of 32/);
  }
});

test('entities are summed over the turns as the lines are read', async () => {
  const boxes = Array.from({ length: 10_000 }, (_, id) => ({ type: 'rect', id }));
  const frames = Array.from({ length: 7000 }, () => ({ type: 'frame' }));
  await expect(imported(jsonLines([START, ...boxes, ...frames]))).rejects.toThrow(
    /^Line 16403: .*summed over all turns, pass the limit of 64 million/,
  );
});

test('the cells of a sheet count each time that it is cut', async () => {
  const cut = 'a quad.png 1 1 0 0 90000 0';
  await expect(imported(demo([`L${cut};${cut};${cut}\nCR\nU1 1 v 1`]))).rejects.toThrow(
    /limit of 200000 cells/,
  );
});

test('sprite masks are counted while they show, and a stored replay with too many opens but is not painted', async () => {
  const lines = (count: number, more = {}) => [
    { ...START, images: { red: 'red.png' } },
    { type: 'sprite', id: 'mask', image: 'red' },
    ...Array.from({ length: count }, (_, id) => ({ type: 'rect', id, mask: 'mask', ...more })),
  ];
  await imported(jsonLines(lines(200)));
  await expect(imported(jsonLines(lines(201)))).rejects.toThrow(/201 entities .* The limit is 200/);
  const { header, turns, result } = await imported(jsonLines(lines(1500, { visible: false })));
  const board = JSON.parse(JSON.stringify(header.board).replaceAll('"visible":false', '"visible":true'));
  const stored = recordingOf({ header: { ...header, board }, turns, result });
  await expect(loadDrawnScene(stored)).rejects.toThrow(/too large: 1500 entities/);
});

test('a range of images has a limit', async () => {
  await expect(imported(demo(['CA\nU1 1 v 1 IR a|0|99999999']))).rejects.toThrow(/limit of 20000 images/);
});

test('entities are counted', async () => {
  await expect(imported(demo([`CR${';R'.repeat(100_000)}`]))).rejects.toThrow(/limit of 100000 entities/);
});

test('images are refused by their bytes, and by the size that they claim', async () => {
  const assets = assetsOf({
    wide: claiming(20_000, 1),
    a: claiming(8000, 8000),
    b: claiming(8000, 8000),
    fat: Buffer.concat([png('r'), Buffer.alloc(20 * 2 ** 20)]),
  });
  await expect(imported(sprites('wide'), assets)).rejects.toThrow(/limit of a side is 16384/);
  await expect(imported(sprites('a', 'b'), assets)).rejects.toThrow(
    /"b" takes the images past the limit of 100 million pixels/,
  );
  await expect(imported(sprites('fat'), assets)).rejects.toThrow(/limit of 20 MiB/);
});

test('a .reel is checked like an import', async () => {
  const { header, turns, result } = await imported(jsonLines(RACE));
  const drawing = { ...header.drawing, files: [claiming(16_000, 16_000).toString('base64')] };
  expect(() => recordingOf({ header: { ...header, drawing }, turns, result })).toThrow(/million pixels/);
  const events = [
    turns[0].events[0],
    { type: 'state', phase: 0, entity: 1, at: 1, values: { mask: 1 }, curves: {} },
  ];
  expect(() => recordingOf({ header, turns: [{ ...turns[0], events } as never], result })).toThrow(
    /turn 1: .*cycle/,
  );
});

test('an image that cannot be decoded is named', async () => {
  await expect(
    stageOf(sprites('cut.png'), assetsOf({ 'cut.png': png('r').subarray(0, 30) })),
  ).rejects.toThrow(/"cut.png" is damaged/);
});

test('the size of each kind of image is read from its start', async () => {
  const canvas = new Canvas(300, 7);
  const files = [
    canvas.toBuffer('image/png'),
    canvas.toBuffer('image/jpeg'),
    await canvas.encode('webp', 50),
    await canvas.encode('webp', 100),
    Buffer.from('GIF89a\x2c\x01\x07\x00', 'latin1'),
  ];
  expect(files.map(imageSize)).toEqual(files.map(() => ({ width: 300, height: 7 })));
});
