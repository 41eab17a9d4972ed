import gifenc from 'gifenc/dist/gifenc.js';

/** The index that leaves a pixel as the frame before left it. */
export const UNCHANGED = 0;

/** One set of colours for a whole GIF, so that nothing flickers from frame to frame. */
export class Palette {
  readonly colors: number[][];
  /** For each 24-bit colour that has been met, its index. */
  private readonly known = new Uint8Array(2 ** 24);

  constructor(samples: Uint32Array) {
    this.colors = [[0, 0, 0], ...gifenc.quantize(new Uint8Array(samples.buffer), 255)];
  }

  /** A pixel is its RGBA bytes, read as little-endian. */
  indexOf(pixel: number): number {
    return (this.known[pixel & 0xffffff] ||= this.nearest(pixel));
  }

  private nearest(pixel: number): number {
    let [best, least] = [1, Infinity];
    for (let index = 1; index < this.colors.length; index++) {
      const color = this.colors[index]!;
      const distance =
        (color[0]! - (pixel & 255)) ** 2 +
        (color[1]! - ((pixel >> 8) & 255)) ** 2 +
        (color[2]! - ((pixel >> 16) & 255)) ** 2;
      if (distance < least) [best, least] = [index, distance];
    }
    return best;
  }
}
