/** The parts of a GIF89a file. */

import { PALETTE_SIZE, UNCHANGED } from './palette.ts';

export interface Size {
  width: number;
  height: number;
}

const EXTENSION = 0x21;
const HAS_FULL_PALETTE = 0xf7;
const KEEP_AND_TRANSPARENT = 0b101;
const LONGEST_BLOCK = 255;

export const TRAILER = Uint8Array.of(0x3b);

function word(value: number): number[] {
  return [value & 255, value >> 8];
}

export function header({ width, height }: Size, colors: Int32Array): Uint8Array {
  const screen = [...word(width), ...word(height), HAS_FULL_PALETTE, 0, 0];
  const table = new Uint8Array(3 * PALETTE_SIZE);
  colors.forEach((color, index) => table.set([color, color >> 8, color >> 16], 3 * index));
  const loopForEver = [EXTENSION, 0xff, 11, ...Buffer.from('NETSCAPE2.0'), 3, 1, ...word(0), 0];
  return Uint8Array.from([...Buffer.from('GIF89a'), ...screen, ...table, ...loopForEver]);
}

/** A frame that is laid over the one before. */
export function frame({ width, height }: Size, compressed: Uint8Array, centiseconds: number): Uint8Array {
  const control = [EXTENSION, 0xf9, 4, KEEP_AND_TRANSPARENT, ...word(centiseconds), UNCHANGED, 0];
  const image = [0x2c, ...word(0), ...word(0), ...word(width), ...word(height), 0, Math.log2(PALETTE_SIZE)];
  const parts: Uint8Array[] = [Uint8Array.of(...control, ...image)];
  for (let at = 0; at < compressed.length; at += LONGEST_BLOCK) {
    const block = compressed.subarray(at, at + LONGEST_BLOCK);
    parts.push(Uint8Array.of(block.length), block);
  }
  return Buffer.concat([...parts, Uint8Array.of(0)]);
}
