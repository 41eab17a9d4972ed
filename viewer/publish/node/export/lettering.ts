import { Canvas, GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';
import { createRequire } from 'node:module';
import { startsRightToLeft } from '../../../render/shapes.ts';

const SUBSETS = ['latin', 'latin-ext', 'cyrillic', 'cyrillic-ext', 'vietnamese'];
/** More than fits any line, and it keeps a huge name from being measured. */
const LONGEST = 240;
/** How far a line shrinks to fit, before it is cut. */
const SMALLEST = 0.7;

let families: string | undefined;

/** Each subset is a family of its own. The system's fonts fill in other scripts. */
function registerFont(): string {
  const { resolve } = createRequire(import.meta.url);
  const names = SUBSETS.map((subset) => {
    const name = `botreel ${subset}`;
    GlobalFonts.registerFromPath(resolve(`@fontsource/exo-2/files/exo-2-${subset}-600-normal.woff2`), name);
    return `"${name}"`;
  });
  return [...names, 'sans-serif'].join(', ');
}

export function fontFamilies(): string {
  return (families ??= registerFont());
}

function useSize(context: SKRSContext2D, size: number): void {
  context.font = `${size.toFixed(2)}px ${fontFamilies()}`;
}

export interface Lettering {
  size: number;
  color: string;
  align?: 'left' | 'center' | 'right';
  /** The room that there is. */
  width?: number;
  /** For a line of a paragraph. By default, as the text starts. */
  isRightToLeft?: boolean;
}

function lettersOf(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

function truncate(context: SKRSContext2D, text: string, width: number): string {
  const letters = lettersOf(text);
  let line = text;
  while (letters.pop() && context.measureText(line).width > width + 0.5)
    line = `${letters.join('').trimEnd()}…`;
  return line;
}

/** Writes one line whose capitals are centred on `y`, and returns its width. */
export function paintText(
  context: SKRSContext2D,
  text: string,
  x: number,
  y: number,
  style: Lettering,
): number {
  const { color, align = 'left', width = Infinity, isRightToLeft = startsRightToLeft(text) } = style;
  let { size } = style;
  let line = text.slice(0, LONGEST).replace(/[\s\p{Cc}]+/gu, ' ');
  const measure = (): number => {
    useSize(context, size);
    return context.measureText(line).width;
  };
  if (measure() > width) {
    size *= Math.max(SMALLEST, (0.99 * width) / measure());
    if (measure() > width) line = truncate(context, line, width);
  }
  context.fillStyle = color;
  context.textAlign = align;
  context.direction = isRightToLeft ? 'rtl' : 'ltr';
  context.fillText(line, x, y + 0.35 * size);
  return measure();
}

/** Breaks a paragraph at its spaces, and inside what is too long for a line, as in scripts that have none. */
export function wrap(context: SKRSContext2D, text: string, size: number, width: number): string[] {
  useSize(context, size);
  const fits = (line: string): boolean =>
    line.length <= LONGEST && context.measureText(line.trimEnd()).width <= width;
  const lines: string[] = [];
  for (const word of text.match(/\S+\s*/g) ?? []) {
    for (const piece of fits(word) ? [word] : lettersOf(word)) {
      if (lines.length > 0 && fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  return lines.map((line) => line.trim());
}

/** The letters that no font here has. They come out as the same box as a code point that is no letter at all. */
export function missingLetters(text: string): string[] {
  const context = new Canvas(32, 32).getContext('2d');
  const looks = (letter: string): Buffer => {
    context.clearRect(0, 0, 32, 32);
    useSize(context, 20);
    context.fillText(letter, 4, 24);
    return Buffer.from(context.getImageData(0, 0, 32, 32).data);
  };
  const box = looks('\u{10ffff}');
  return [...new Set(text.match(/(?![\0-\xff])[\p{L}\p{S}]/gu))].filter((letter) =>
    looks(letter).equals(box),
  );
}
