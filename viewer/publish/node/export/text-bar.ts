import { Canvas, type SKRSContext2D } from '@napi-rs/canvas';
import type { Note } from '../../../../formats/replay/model.ts';
import { startsRightToLeft } from '../../../render/shapes.ts';
import { type Theme, THEME_COLORS } from '../../../render/theme.ts';
import { wrap, paintText } from './lettering.ts';
import { LIMITS } from '../../../../formats/limits.ts';

/** In the units of the frame's design. */
export const LEAST_HEIGHT = 54;
const HEADING = 24;
const QUIET_HEADING = 18;
const BODY = 19;
const SIDE_PADDING = 20;
const PADDING = 12;
/** In pixels. Prose does not shrink with the frame past this. */
const LEAST_BODY = 12;
const LEADING = 1.25;

/** A heading and its paragraphs. A quiet one only fills the place. */
export type Text = Pick<Note, 'title' | 'text'> & { isQuiet?: boolean };

interface Line {
  text: string;
  size: number;
  isQuiet?: boolean;
  isRightToLeft: boolean;
  /** With the gap above it. */
  height: number;
}

/** As much text as the bar shows at once. */
export interface TextPage {
  lines: Line[];
  height: number;
  isProse: boolean;
}

/** The words under the board. They wrap, and what does not fit goes on another page. */
export class TextBar {
  private readonly measuring = new Canvas(1, 1).getContext('2d');
  private readonly known = new Map<Text, Line[]>();

  constructor(
    private readonly width: number,
    private readonly mostHeight: number,
    private readonly scale: number,
  ) {}

  /** Prose starts at its script's side, and a heading alone is centred. */
  draw(context: SKRSContext2D, page: TextPage, top: number, height: number, theme: Theme): void {
    const { text: color, muted } = THEME_COLORS[theme];
    const side = SIDE_PADDING * this.scale;
    const places = { left: side, center: this.width / 2, right: this.width - side };
    let y = top + (height - page.height) / 2 + PADDING * this.scale;
    for (const { text, size, isQuiet, isRightToLeft, height: lineHeight } of page.lines) {
      y += lineHeight;
      const align = page.isProse ? (isRightToLeft ? 'right' : 'left') : 'center';
      const style = { size, align, isRightToLeft, color: isQuiet ? muted : color } as const;
      paintText(context, text, places[align], y - (size * LEADING) / 2, style);
    }
  }

  private linesOf({ title, text = '', isQuiet }: Text): Line[] {
    const { scale } = this;
    const body = Math.max(BODY * scale, Math.min(LEAST_BODY, this.width / 20));
    const heading = text ? (body * HEADING) / BODY : (isQuiet ? QUIET_HEADING : HEADING) * scale;
    const paragraph = (words: string, size: number, gap: number): Line[] =>
      wrap(this.measuring, words, size, this.width - 2 * SIDE_PADDING * scale).map((line, index) => ({
        text: line,
        size,
        isQuiet,
        isRightToLeft: startsRightToLeft(words),
        height: size * LEADING + (index === 0 ? gap : 0),
      }));
    return [
      ...paragraph(title.slice(0, LIMITS.noteText), heading, 0),
      ...text.split('\n').flatMap((words) => paragraph(words, body, body / 4)),
    ];
  }

  pagesOf(texts: readonly Text[]): TextPage[] {
    const isProse = texts.some(({ text }) => text);
    const blank = (): TextPage => ({ lines: [], height: 2 * PADDING * this.scale, isProse });
    const pages = [blank()];
    for (const text of texts) if (!this.known.has(text)) this.known.set(text, this.linesOf(text));
    for (const line of texts.flatMap((text) => this.known.get(text)!)) {
      const last = pages.at(-1)!;
      if (last.lines.length > 0 && last.height + line.height > this.mostHeight) pages.push(blank());
      pages.at(-1)!.lines.push(line);
      pages.at(-1)!.height += line.height;
    }
    return pages;
  }
}
