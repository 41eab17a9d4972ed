import { CODES, Lzw } from './lzw.ts';
import { difference, type Palette, UNCHANGED } from './palette.ts';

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
