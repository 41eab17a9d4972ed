import { PALETTE_SIZE, UNCHANGED } from './palette.ts';

const CLEAR = PALETTE_SIZE;
const END = CLEAR + 1;
const FIRST_BITS = 9;
export const CODES = 4096;

/** GIF's LZW, with its dictionary of strings open to view, so that pixels can be chosen to fit it. */
export class Lzw {
  /** At `index * CODES + code`: the code of that string with one more pixel, or 0. */
  readonly longer = new Uint16Array(CODES * PALETTE_SIZE);
  /** The same as lists, which end in 0: a string's newest continuation, and from each the one before. */
  readonly newest = new Uint16Array(CODES);
  readonly sibling = new Uint16Array(CODES);
  readonly lastPixel = new Uint8Array(CODES);
  private readonly prefix = new Uint16Array(CODES);
  /** The codes of 1, 2, 3 and more unchanged pixels, by which most of a frame is passed in a few steps. */
  readonly blanks: number[] = [UNCHANGED];
  private readonly bytes: Uint8Array;
  private length = 0;
  private next = END + 1;
  private bits = FIRST_BITS;
  private pending = 0;
  private pendingBits = 0;

  constructor(pixels: number) {
    // A code has 12 bits at most.
    this.bytes = new Uint8Array(2 * pixels + 8);
  }

  begin(): void {
    this.length = this.pending = this.pendingBits = 0;
    this.bits = FIRST_BITS;
    this.clear();
  }

  /** Writes a string that cannot go on, and learns it together with the pixel that follows. */
  write(code: number, index: number): void {
    this.put(code);
    if (this.next === CODES) return this.clear();
    const learnt = this.next++;
    this.longer[index * CODES + code] = learnt;
    this.lastPixel[learnt] = index;
    this.prefix[learnt] = code;
    this.sibling[learnt] = this.newest[code]!;
    this.newest[code] = learnt;
    if (index === UNCHANGED && code === this.blanks.at(-1)) this.blanks.push(learnt);
    if (learnt === 1 << this.bits) this.bits++;
  }

  /** Writes the last string, and gives all since `begin`. */
  end(code: number): Uint8Array {
    // A reader learns a string here too, which may widen the last code.
    this.write(code, 0);
    this.put(END);
    if (this.pendingBits > 0) this.bytes[this.length++] = this.pending;
    return this.bytes.slice(0, this.length);
  }

  private clear(): void {
    this.put(CLEAR);
    for (let code = END + 1; code < this.next; code++) {
      this.longer[this.lastPixel[code]! * CODES + this.prefix[code]!] = 0;
    }
    this.newest.fill(0);
    this.blanks.length = 1;
    this.next = END + 1;
    this.bits = FIRST_BITS;
  }

  private put(code: number): void {
    this.pending |= code << this.pendingBits;
    for (this.pendingBits += this.bits; this.pendingBits >= 8; this.pendingBits -= 8) {
      this.bytes[this.length++] = this.pending;
      this.pending >>= 8;
    }
  }
}
