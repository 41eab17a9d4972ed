import { type ClashView, SQUARE_SIDE } from './view.ts';

const [SPACE, MINUS, ZERO, LINE_FEED] = new TextEncoder().encode(' -0\n');
/** A sign, the digits of any safe integer, and what follows it. */
const WIDEST_CELL = 18;
const decoder = new TextDecoder();
let bytes = new Uint8Array(0);

/** Gives the place after the last digit. */
function writeDigits(value: number, at: number): number {
  if (value >= 10) at = writeDigits(Math.floor(value / 10), at);
  bytes[at] = ZERO! + (value % 10);
  return at + 1;
}

/** Byte by byte, since joining thousands of little strings takes longer than a simple bot takes to read them. */
export function writeSquares(view: ClashView): string {
  const room = view.count * SQUARE_SIDE ** 2 * WIDEST_CELL;
  if (bytes.length < room) bytes = new Uint8Array(2 * room);
  let at = 0;
  for (let robot = 0; robot < view.count; robot++) {
    const square = view.square(robot);
    for (let row = 0; row < square.length; row += SQUARE_SIDE) {
      for (let cell = row; cell < row + SQUARE_SIDE; cell++) {
        const hp = square[cell]!;
        if (hp < 0) bytes[at++] = MINUS!;
        at = writeDigits(Math.abs(hp), at);
        bytes[at++] = SPACE!;
      }
      bytes[at - 1] = LINE_FEED!;
    }
  }
  return decoder.decode(bytes.subarray(0, at));
}
