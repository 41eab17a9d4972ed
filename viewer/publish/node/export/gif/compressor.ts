import { difference, type Palette, PALETTE_SIZE, UNCHANGED } from './palette.ts';

const CLEAR = PALETTE_SIZE;
const END = CLEAR + 1;
const FIRST_BITS = 9;
const CODES = 4096;

/** GIF's LZW, with its dictionary of strings open to view, so that pixels can be chosen to fit it. */
class Lzw {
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

/** How much further from its colour a pixel may be than the palette makes it, as `difference` counts. */
interface Slack {
  flat: number;
  perContrast: number;
  most: number;
}

/** A fleeting pixel is one that changes again in a moment. */
export type Quality = Record<'lasting' | 'fleeting', Slack>;

export const FINE: Quality = {
  lasting: { flat: 12, perContrast: 0.1, most: 800 },
  fleeting: { flat: 100, perContrast: 1, most: 6000 },
};

export const THRIFTY: Quality = {
  lasting: { flat: 24, perContrast: 0.5, most: 2500 },
  fleeting: { flat: 260, perContrast: 4, most: 16_000 },
};

/** Marks each pixel that changes, and the neighbours whose slack depends on it, so that nothing leaves a trace. */
function markChanges(marks: Uint8Array, before: Int32Array, after: Int32Array, width: number): void {
  const { length } = marks;
  for (let at = 0; at < length; at++) {
    if (before[at] === after[at]) continue;
    marks[at] = marks[Math.min(at + 1, length - 1)] = marks[Math.min(at + width, length - 1)] = 1;
  }
}

/** The next marked pixel, or the end. */
function firstMark(marks: Buffer, from: number): number {
  const at = marks.indexOf(1, from);
  return at < 0 ? marks.length : at;
}

/**
 * Compresses each frame as the changes to the one before. Where the picture is busy or moving, the eye does not see
 * a slightly wrong colour, so a pixel there takes whichever near one makes the longest LZW string.
 */
export class Compressor {
  private readonly lzw: Lzw;
  /** For each pixel, the index that a viewer now shows. */
  private readonly shown: Uint8Array;
  /** The pixels that are chosen anew in this frame, and in the next. */
  private due: Buffer;
  private dueNext: Buffer;

  constructor(
    private readonly palette: Palette,
    private readonly width: number,
    height: number,
  ) {
    this.lzw = new Lzw(width * height);
    this.shown = new Uint8Array(width * height);
    this.due = Buffer.alloc(width * height);
    this.dueNext = Buffer.alloc(width * height, 1);
  }

  /** `next` is the frame that the next call will bring. */
  compress(pixels: Int32Array, next: Int32Array | undefined, quality: Quality): Uint8Array {
    [this.due, this.dueNext] = [this.dueNext, this.due.fill(0)];
    if (next) markChanges(this.dueNext, pixels, next, this.width);
    const { lzw, shown, due, dueNext } = this;
    const { longer, blanks } = lzw;
    lzw.begin();
    let code = (shown[0] = this.palette.indexOf(pixels[0]!));
    let nextDue = 0;
    for (let at = 1; at < pixels.length; at++) {
      if (code === UNCHANGED && !due[at]) {
        if (nextDue < at) nextDue = firstMark(due, at);
        const skipped = Math.min(nextDue - at, blanks.length - 1);
        code = blanks[skipped]!;
        at += skipped;
        if (at === pixels.length) break;
      }
      let index = UNCHANGED;
      if (due[at]) {
        index = this.choose(pixels, at, code, dueNext[at] ? quality.fleeting : quality.lasting);
        if (index !== UNCHANGED) shown[at] = index;
      } else if (!longer[UNCHANGED * CODES + code] && longer[shown[at]! * CODES + code]) {
        index = shown[at]!;
      }
      const string = longer[index * CODES + code]!;
      if (!string) lzw.write(code, index);
      code = string || index;
    }
    return lzw.end(code);
  }

  /** The index for a pixel that follows the string `code`. */
  private choose(pixels: Int32Array, at: number, code: number, slack: Slack): number {
    const { palette, lzw, width } = this;
    const { colors } = palette;
    const color = pixels[at]!;
    const nearest = palette.indexOf(color);
    const above = at < width ? color : pixels[at - width]!;
    const contrast = difference(color, pixels[at - 1]!) + difference(color, above);
    let allowed =
      difference(color, colors[nearest]!) + Math.min(slack.most, slack.flat + slack.perContrast * contrast);
    const shown = this.shown[at]!;
    const mayStay = shown !== UNCHANGED && difference(color, colors[shown]!) <= allowed;
    if (mayStay && lzw.longer[UNCHANGED * CODES + code]) return UNCHANGED;
    if (lzw.longer[nearest * CODES + code]) return nearest;
    let best = mayStay ? UNCHANGED : nearest;
    for (let string = lzw.newest[code]!; string; string = lzw.sibling[string]!) {
      const index = lzw.lastPixel[string]!;
      const error = difference(color, colors[index]!);
      if (index === UNCHANGED || error > allowed) continue;
      best = index;
      allowed = error;
    }
    return best;
  }
}
