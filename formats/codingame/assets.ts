import * as v from 'valibot';
import type { Area, BitmapFont, Glyph, NamedImage } from '../drawn/model.ts';

const rectangle = v.object({ x: v.number(), y: v.number(), w: v.number(), h: v.number() });
const frameSchema = v.object({
  filename: v.optional(v.string()),
  frame: rectangle,
  rotated: v.optional(v.boolean()),
  trimmed: v.optional(v.boolean()),
  spriteSourceSize: v.optional(v.object({ x: v.number(), y: v.number() })),
  sourceSize: v.optional(v.object({ w: v.number(), h: v.number() })),
});
const atlasSchema = v.object({
  frames: v.union([v.array(frameSchema), v.record(v.string(), frameSchema)]),
  meta: v.object({ image: v.string(), scale: v.optional(v.union([v.string(), v.number()])) }),
});

function areaOf({ x, y }: { x: number; y: number }, { w, h }: { w: number; h: number }): Area {
  return { x, y, width: w, height: h };
}

/** The images of a TexturePacker sheet, and the path of their file. Undefined for any other JSON. */
export function readAtlas(json: unknown): { path: string; images: NamedImage[] } | undefined {
  if (!v.is(atlasSchema, json)) return undefined;
  const scale = Number(json.meta.scale) || 1;
  const images = Object.entries(json.frames).map(([key, entry]): NamedImage => {
    const { filename, frame, rotated, trimmed, spriteSourceSize: offset, sourceSize: size } = entry;
    return {
      name: (Array.isArray(json.frames) && filename) || key,
      part: areaOf(frame, frame),
      ...(rotated && { rotated }),
      ...(trimmed && offset && size && { untrimmed: areaOf(offset, size) }),
      ...(scale !== 1 && { scale }),
    };
  });
  return { path: json.meta.image, images };
}

export interface FontFile extends Omit<BitmapFont, 'glyphs'> {
  /** `page` is the path of a glyph's image file, from the font's folder. */
  glyphs: (Omit<Glyph, 'image'> & { page: string; part: Area })[];
}

/** The attributes of each element with this name. A BMFont file has no text, and needs no more of XML. */
function elements(xml: string, name: string): Map<string, string>[] {
  const tags = xml.split('<').filter((tag) => tag.startsWith(name) && /\s/.test(tag.charAt(name.length)));
  return tags.map((tag) => {
    const attributes = tag.slice(0, 2000).matchAll(/\s(\w+)\s?=\s?(["'])(.*?)\2/g);
    return new Map(Array.from(attributes, ([, key, , value]) => [key!, value!]));
  });
}

function numbers<K extends string>(
  element: Map<string, string> | undefined,
  ...keys: K[]
): Record<K, number> {
  return Object.fromEntries(keys.map((key) => [key, Number(element?.get(key)) || 0])) as Record<K, number>;
}

/** Reads BMFont's XML. Undefined for any other text. */
export function readBitmapFont(xml: string): FontFile | undefined {
  const [info] = elements(xml, 'info');
  const name = info?.get('face');
  // A negative size only says how the font was measured.
  const size = Math.abs(numbers(info, 'size').size);
  if (name === undefined || size === 0) return undefined;
  const pages = new Map(elements(xml, 'page').map((page) => [numbers(page, 'id').id, page.get('file')]));
  return {
    name,
    size,
    ...numbers(elements(xml, 'common')[0], 'lineHeight'),
    glyphs: elements(xml, 'char').map((char) => {
      const { id, page, xoffset, yoffset, xadvance } = numbers(
        char,
        'id',
        'page',
        'xoffset',
        'yoffset',
        'xadvance',
      );
      const part = numbers(char, 'x', 'y', 'width', 'height');
      return { code: id, x: xoffset, y: yoffset, advance: xadvance, page: pages.get(page) ?? '', part };
    }),
    kernings: elements(xml, 'kerning').map((pair) => {
      const { first, second, amount } = numbers(pair, 'first', 'second', 'amount');
      return [first, second, amount];
    }),
  };
}
