import {
  ALIGNMENTS,
  channelsOf,
  type AllValues,
  combineColors,
  cssFamilies,
} from '../../../formats/drawn/properties.ts';
import { clamp } from '../../../engine/replay/position.ts';
import type { Area, BitmapFont, Glyph } from '../../../formats/drawn/model.ts';
import { type Context, createContext, type Images } from './images.ts';
import type { Item } from './items.ts';

/** Lines in one font, measured in the entity's own coordinates. */
interface Font {
  lineHeight: number;
  /** What the outline adds to a line's width. */
  outline: number;
  widthOf(line: string): number;
  /** From the top left corner of the line. */
  write(context: Context, line: string, x: number, y: number): void;
}

export interface TextLayout {
  area: Area;
  paint(context: Context): void;
}

/** Text is measured and drawn at this size and then scaled, so that its shape does not depend on its size. */
const FONT_PIXELS = 100;
/** Reaches as high and as low as letters do. */
const TALL_LETTERS = '|ÉqÅ';
const KEPT_METRICS = 2000;

function cssFont({ font, weight }: AllValues): string {
  const boldness = /^bold/i.test(weight) ? 'bold' : /^[1-9]00$/.test(weight) ? weight : 'normal';
  return `${boldness} ${FONT_PIXELS}px ${cssFamilies(font)}`;
}

/** The longest start of the text that fits, with dots after it. */
function shortenedTo(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  const letters = Array.from(text);
  const dotted = (count: number): string => `${letters.slice(0, count).join('')}...`;
  let [low, high] = [0, letters.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(dotted(middle))) low = middle;
    else high = middle;
  }
  return dotted(low);
}

function layOut({ text, maxWidth, align, anchorX, anchorY }: AllValues, font: Font): TextLayout {
  const linesOf = (whole: string): string[] => whole.split(/\r\n|\r|\n/);
  const widest = (whole: string): number => Math.max(...linesOf(whole).map(font.widthOf));
  const shown = maxWidth > 0 ? shortenedTo(text, (part) => widest(part) + font.outline <= maxWidth) : text;
  const [lines, inner] = [linesOf(shown), widest(shown)];
  const [width, height] = [inner + font.outline, lines.length * font.lineHeight];
  const area = { x: -anchorX * width, y: -anchorY * height, width, height };
  const paint = (context: Context): void => {
    for (const [row, line] of lines.entries()) {
      const indent = ((inner - font.widthOf(line)) * ALIGNMENTS.indexOf(align)) / 2;
      font.write(context, line, area.x + indent, area.y + row * font.lineHeight);
    }
  };
  return { area, paint };
}

interface GlyphTable {
  font: BitmapFont;
  glyphs: Map<number, Glyph>;
  kernings: Map<string, number>;
}

/** Lays out both kinds of text. */
export class Typesetter {
  private readonly ruler = createContext(1, 1);
  private readonly fonts = new Map<string, GlyphTable>();
  private readonly metrics = new Map<string, TextMetrics>();
  private readonly layouts = new WeakMap<AllValues, TextLayout>();

  constructor(
    fonts: readonly BitmapFont[],
    private readonly images: Images,
  ) {
    for (const font of fonts) {
      const glyphs = new Map(font.glyphs.map((glyph) => [glyph.code, glyph]));
      const kernings = new Map(
        font.kernings.map(([first, second, amount]) => [`${first} ${second}`, amount]),
      );
      this.fonts.set(font.name, { font, glyphs, kernings });
    }
  }

  layoutOf({ entity, values }: Item): TextLayout | undefined {
    if (values.text === '' || values.size <= 0) return undefined;
    if (entity.kind === 'bitmap-text' && values.font === '') return undefined;
    if (!this.layouts.has(values)) this.layouts.set(values, layOut(values, this.fontOf(entity.kind, values)));
    return this.layouts.get(values);
  }

  /** A bitmap font that is not there gives way to plain letters. */
  private fontOf(kind: Item['entity']['kind'], values: AllValues): Font {
    if (kind === 'text') return this.plain(values);
    const table = this.fonts.get(values.font);
    if (table) return this.bitmap(table, values);
    return this.plain({ ...values, fill: '#ffffff', stroke: '#000000', strokeWidth: 0, weight: 'normal' });
  }

  private measure(font: string, line: string): TextMetrics {
    const key = `${font}\n${line}`;
    if (!this.metrics.has(key)) {
      if (this.metrics.size >= KEPT_METRICS) this.metrics.clear();
      this.ruler.font = font;
      this.metrics.set(key, this.ruler.measureText(line));
    }
    return this.metrics.get(key)!;
  }

  private plain(values: AllValues): Font {
    const [font, scale, outline] = [
      cssFont(values),
      values.size / FONT_PIXELS,
      Math.max(0, values.strokeWidth),
    ];
    const measure = (line: string): TextMetrics => this.measure(font, line);
    const { actualBoundingBoxAscent: up, actualBoundingBoxDescent: down } = measure(TALL_LETTERS);
    const tinted = (color: string, alpha = 1): string =>
      `rgba(${channelsOf(combineColors(color, values.tint, (a, b) => (a * b) / 255)).join()},${clamp(alpha, 0, 1).toFixed(3)})`;
    const [fillStyle, strokeStyle] = [
      tinted(values.fill, values.fillAlpha),
      tinted(values.stroke, values.strokeAlpha),
    ];
    return {
      outline,
      lineHeight: (up + down) * scale + outline,
      widthOf: (line) => (line ? measure(line).width * scale : 0),
      write(context, line, x, y) {
        context.save();
        context.transform(scale, 0, 0, scale, x + outline / 2, y + outline / 2);
        Object.assign(context, { font, fillStyle, strokeStyle, lineJoin: 'round', textAlign: 'left' });
        if (outline > 0) {
          context.lineWidth = outline / scale;
          context.strokeText(line, 0, up);
        }
        context.fillText(line, 0, up);
        context.restore();
      },
    };
  }

  private bitmap({ font, glyphs, kernings }: GlyphTable, { size, tint }: AllValues): Font {
    const scale = size / font.size;
    /** Gives where the pen ends. */
    const walk = (line: string, visit?: (glyph: Glyph, pen: number) => void): number => {
      let [pen, previous] = [0, -1];
      for (const character of line) {
        const glyph = glyphs.get(character.codePointAt(0)!);
        if (!glyph) continue;
        pen += kernings.get(`${previous} ${glyph.code}`) ?? 0;
        visit?.(glyph, pen);
        [pen, previous] = [pen + glyph.advance, glyph.code];
      }
      return pen;
    };
    const write: Font['write'] = (context, line, x, y) => {
      const { a, b } = context.getTransform();
      context.imageSmoothingEnabled = true;
      walk(line, (glyph, pen) => {
        const { width = 0, height = 0 } = this.images.boxOf(glyph.image) ?? {};
        const place = [
          x + (pen + glyph.x) * scale,
          y + glyph.y * scale,
          width * scale,
          height * scale,
        ] as const;
        if (width && height)
          context.drawImage(this.images.pixelsFor(glyph.image, tint, scale * Math.hypot(a, b)), ...place);
      });
    };
    return { outline: 0, lineHeight: font.lineHeight * scale, widthOf: (line) => walk(line) * scale, write };
  }
}
