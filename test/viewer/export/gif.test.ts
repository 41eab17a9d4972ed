import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as blocks from '../../../viewer/publish/node/export/gif/blocks.ts';
import { Compressor, FINE } from '../../../viewer/publish/node/export/gif/compressor.ts';
import { Palette } from '../../../viewer/publish/node/export/gif/palette.ts';
import { noise } from '../../../viewer/render/brush.ts';
import { decode } from './support.ts';

const opaque = (red: number, green: number, blue: number) => (255 << 24) | (blue << 16) | (green << 8) | red;
const paletteOf = (colors: Iterable<number>) =>
  new Palette(new Map([...colors].map((color) => [color & 0xffffff, 1])));

test('another decoder reads what we compress, at every size of code and of dictionary', async () => {
  // Too far apart for the compressor to take one for another.
  const steps = [0, 51, 102, 153, 204, 255];
  const colors = steps.flatMap((red) =>
    steps.flatMap((green) => steps.map((blue) => opaque(red, green, blue))),
  );
  const palette = paletteOf(colors);
  const side = fc.integer({ min: 1, max: 150 });
  await fc.assert(
    fc.asyncProperty(side, side, fc.integer({ min: 1, max: colors.length }), async (width, height, count) => {
      const pixels = new Int32Array(width * height).map(
        (_, at) => colors[Math.floor(noise(at, count) * count)],
      );
      const compressed = new Compressor(palette, width, height).compress(pixels, undefined, FINE);
      const size = { width, height };
      const parts = [blocks.header(size, palette.colors), blocks.frame(size, compressed, 10), blocks.TRAILER];
      const { data } = await decode(Buffer.concat(parts));
      expect(Buffer.from(data).equals(Buffer.from(pixels.buffer))).toBe(true);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('the palette keeps the steps of a dark gradient', () => {
  const shades = Array.from({ length: 30 }, (_, step) => opaque(10 + 2 * step, 16 + 2 * step, 40 + 2 * step));
  const palette = paletteOf(shades);
  expect(shades.map((shade) => palette.colors[palette.indexOf(shade)])).toEqual(
    shades.map((shade) => shade & 0xffffff),
  );
});
