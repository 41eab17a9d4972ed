import { expect, test } from 'vitest';
import { stepped } from '../../engine/replay/position.ts';
import { placeAt, positionOf, readPlace, writePlace } from '../../viewer/player/place.ts';
import { boundsOf, fit, fitSharply, toCells, toPixels } from '../../viewer/render/layout.ts';

test.each([1, 3, 4, 7])('with %i phases, steps and links land exactly on each phase', (count) => {
  const phases = Array.from({ length: count }, (_, index) => `phase ${index}`);
  let position = 0;
  for (let slice = 1; slice <= 300 * count; slice++) {
    position = stepped(position, 1, count);
    expect(position).toBe(slice / count);
    expect(positionOf(readPlace(writePlace(placeAt(position, phases)))!, phases)).toBeCloseTo(position, 9);
  }
});

test('from inside a turn, a step goes to its end or its start', () => {
  expect([stepped(4.3, 1, 1), stepped(4.3, -1, 1), stepped(4.3, 1, 4), stepped(4.3, -1, 4)]).toEqual([
    5, 4, 4.5, 4.25,
  ]);
});

test('a fragment without a turn is no place', () => {
  for (const fragment of ['', '#install', '#turn=', '#turn=soon', '#unit=3'])
    expect(readPlace(fragment)).toBeUndefined();
});

test('the board is centred on whole pixels, and cells map to pixels and back', () => {
  const layout = fitSharply(boundsOf({ width: 30, height: 20 }, false, 0.5), { width: 700, height: 700 });
  expect(layout).toEqual({ cell: 22, left: 20, top: 130 });
  expect(toPixels(layout, { x: 0, y: 19 })).toEqual({ x: 31, y: 559 });
  expect(toCells(layout, { x: 31, y: 559 })).toEqual({ x: 0, y: 19 });
});

test("a camera's box fills the canvas", () => {
  const layout = fit({ x: 2.5, y: 4.5, width: 4, height: 2 }, { width: 400, height: 200 });
  expect(toPixels(layout, { x: 2.5, y: 4.5 })).toEqual({ x: 0, y: 0 });
  expect(toPixels(layout, { x: 6.5, y: 6.5 })).toEqual({ x: 400, y: 200 });
});
