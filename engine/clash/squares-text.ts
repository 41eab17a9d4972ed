import { type ClashView, SQUARE_SIDE } from './view.ts';

const SPACE = 0x20;
const MINUS = 0x2d;
const ZERO = 0x30;
const LINE_FEED = 0x0a;
/** A sign, the digits of any safe integer, and what follows it. */
const WIDEST_CELL = 18;
const decoder = new TextDecoder();
let scratch = new Uint8Array(0);

/** Gives the place after the last digit. */
function writeNumber(bytes: Uint8Array, at: number, value: number): number {
  if (value < 0) bytes[at++] = MINUS;
  const size = Math.abs(value);
  const tens = Math.trunc(size / 10);
  if (tens > 9) at = writeNumber(bytes, at, tens);
  else if (tens > 0) bytes[at++] = ZERO + tens;
  bytes[at] = ZERO + size - 10 * tens;
  return at + 1;
}

/** Byte by byte, since joining thousands of little strings takes longer than a simple bot takes to read them. */
export function writeSquares(view: ClashView): string {
  const room = view.count * SQUARE_SIDE ** 2 * WIDEST_CELL;
  if (scratch.length < room) scratch = new Uint8Array(2 * room);
  const bytes = scratch;
  let at = 0;
  for (let robot = 0; robot < view.count; robot++) {
    const square = view.square(robot);
    for (let row = 0; row < square.length; row += SQUARE_SIDE) {
      for (let cell = row; cell < row + SQUARE_SIDE; cell++) {
        const hp = square[cell]!;
        if (hp === 0) bytes[at++] = ZERO;
        else at = writeNumber(bytes, at, hp);
        bytes[at++] = SPACE;
      }
      bytes[at - 1] = LINE_FEED;
    }
  }
  return decoder.decode(bytes.subarray(0, at));
}
