import { expect, test } from 'vitest';
import type { Drawing } from '../../formats/drawn/model.ts';
import { Images } from '../../viewer/scenes/drawn/images.ts';
import { loadDrawnScene } from '../../viewer/scenes/drawn/scene.ts';
import { assetsOf, demo, jsonLines, opening, png, RACE, stageOf, START } from './support.ts';

test('a large image is tinted at the size shown, and a picture tints only so much', async () => {
  const lines = [
    { ...START, images: { big: 'big.png' } },
    { type: 'sprite', id: 1, image: 'big', width: 20, height: 20, tint: '#f00' },
  ];
  const { at, recording } = await stageOf(jsonLines(lines), assetsOf({ 'big.png': png('w', 2048) }));
  expect(at(0).box('f00')).toEqual([0, 0, 20, 20]);
  const images = await Images.decode(recording.header.drawing as Drawing);
  expect(images.pixelsFor('big', '#00ff00', 0.01).width).toBe(32);
  const picture = () => {
    images.startPicture();
    return Array.from({ length: 40 }, (_, tint) => images.pixelsFor('big', `#0000${10 + tint}`, 1).width);
  };
  const sides = picture();
  expect([sides[0], sides.at(-1)]).toEqual([2048, 64]);
  expect(sides.reduce((sum, side) => sum + side * side, 0)).toBeLessThan(25e6);
  expect(picture()).toEqual(sides);
});

test('what one sprite has masked does not show through the next', async () => {
  const lines = [
    { ...START, images: { red: 'red.png' } },
    { type: 'sprite', id: 'wide', image: 'red', width: 100, height: 100 },
    { type: 'sprite', id: 'small', image: 'red', x: 20, y: 20, width: 90, height: 90 },
    { type: 'rect', id: 1, fill: '#0f0', mask: 'wide' },
    { type: 'rect', id: 2, fill: '#00f' },
    { type: 'rect', id: 3, width: 30, height: 300, fill: '#f00', mask: 'small' },
  ];
  const { box } = (await stageOf(jsonLines(lines))).at(0);
  expect([box('f00'), box('0f0')]).toEqual([[20, 20, 30, 110], null]);
});

test('a flattened group reaches across the widest stage, also when it is turned', async () => {
  const boxOf = async (group: object, x: number) => {
    const lines = [
      START,
      { type: 'rect', id: 1, x, y: -10, width: 50, height: 30 },
      { type: 'group', id: 2, children: [1], flatten: true, ...group },
    ];
    return (await stageOf(jsonLines(lines))).at(0).box();
  };
  expect(await boxOf({ x: -900_000, y: 100 }, 900_010)).toEqual([10, 100, 60, 120]);
  expect(await boxOf({ x: 100, y: 100, rotation: 90 }, -10)).toEqual([80, 100, 100, 140]);
});

test('two scenes of one replay each have their own toggles', async () => {
  const { at, scene, recording } = await stageOf(jsonLines(RACE));
  const other = await loadDrawnScene(recording);
  other.interaction!.toggles.set('lanes', true);
  expect(at(0).color(100, 90)).toBe('000');
  scene.interaction!.toggles.set('lanes', true);
  expect(at(0).color(100, 90)).toBe('fff');
});

test('a flattened group masks by red times alpha, and any other by the areas of its members', async () => {
  const masked = async (group: string) =>
    stageOf(
      demo([
        {
          entitymodule: opening(
            'R w 300 h 300 f 65280 mask 4',
            'C x 100 y 100 R 50',
            'R x 90 y 90 w 20 h 20 f 0',
            `${group} x 20 ch 2,3`,
          ),
          tooltips: [{ 1: 'green' }],
        },
      ]),
    );
  for (const [group, middle] of [
    ['B', '000'],
    ['G', '0f0'],
  ]) {
    const { at, tooltipsAt, recording } = await masked(group);
    const { box, color } = at(0);
    expect([box(), color(120, 100), color(75, 55)]).toEqual([[70, 50, 170, 150], middle, '000']);
    expect([120, 250].map((x) => tooltipsAt(recording, 0, { x, y: 70 }))).toEqual([['green'], []]);
  }
});

test('a group may be masked by a group whose member names it as its mask', async () => {
  const { at } = await stageOf(demo([opening('R mask 3', 'R w 50 mask 3', 'B ch 2')]));
  expect(at(0).box()).toEqual([0, 0, 50, 100]);
});
