import { GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';
import { createRequire } from 'node:module';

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

export interface Lettering {
  size: number;
  color: string;
  align?: 'left' | 'center' | 'right';
  /** The room that there is. */
  width?: number;
}

function shortened(context: SKRSContext2D, text: string, width: number): string {
  const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  let line = text;
  while (letters.pop() && context.measureText(line).width > width + 0.5)
    line = `${letters.join('').trimEnd()}…`;
  return line;
}

/** Writes one line whose capitals are centred on `y`, and returns its width. */
export function write(context: SKRSContext2D, text: string, x: number, y: number, style: Lettering): number {
  const { color, align = 'left', width = Infinity } = style;
  let { size } = style;
  let line = text.slice(0, LONGEST).replace(/[\s\p{Cc}]+/gu, ' ');
  const measure = (): number => {
    context.font = `${size.toFixed(2)}px ${(families ??= registerFont())}`;
    return context.measureText(line).width;
  };
  if (measure() > width) {
    size *= Math.max(SMALLEST, (0.99 * width) / measure());
    if (measure() > width) line = shortened(context, line, width);
  }
  context.fillStyle = color;
  context.textAlign = align;
  context.fillText(line, x, y + 0.35 * size);
  return measure();
}
