import * as v from 'valibot';
import { isWholeText } from '../replay/columns.ts';
import { integer } from '../validate.ts';
import { DRAWN_LIMITS } from '../limits.ts';

export const CURVES = ['linear', 'step', 'immediate', 'in-out', 'in', 'out', 'elastic'] as const;
export type Curve = (typeof CURVES)[number];

export const BLENDS = ['normal', 'add', 'multiply', 'screen'] as const;
export const ALIGNMENTS = ['left', 'center', 'right'] as const;

export function between(min: number, max: number): v.GenericSchema<number> {
  return v.custom<number>(
    (value) => typeof value === 'number' && value >= min && value <= max,
    ({ received }) => `must be a number from ${min} to ${max}, not ${received}`,
  );
}

function textUpTo(length: number): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.maxLength(length, `is longer than ${length} characters`),
    v.check<string, string>(isWholeText, 'holds half of a character'),
  );
}

export function listUpTo<I, O>(length: number, item: v.GenericSchema<I, O>): v.GenericSchema<unknown, O[]> {
  const isShort = (list: unknown): boolean => !Array.isArray(list) || list.length <= length;
  return v.pipe(v.unknown(), v.check(isShort, `has more than ${length} items`), v.array(item));
}

export const number = between(-DRAWN_LIMITS.number, DRAWN_LIMITS.number);
export const name = textUpTo(DRAWN_LIMITS.name);
export const text = textUpTo(DRAWN_LIMITS.text);
export const color = v.pipe(v.string(), v.regex(/^#[\da-f]{6}$/, 'must be a colour such as #ff8800'));
const entity = integer(1, DRAWN_LIMITS.entities);
const flag = v.boolean();

/** Every property that some kind of entity has. */
export const PROPERTY_SCHEMAS = {
  x: number,
  y: number,
  z: number,
  scaleX: number,
  scaleY: number,
  rotation: number,
  skewX: number,
  skewY: number,
  alpha: number,
  visible: flag,
  mask: v.nullable(entity),
  blend: v.picklist(BLENDS),
  fill: color,
  fillAlpha: number,
  stroke: color,
  strokeWidth: number,
  strokeAlpha: number,
  width: number,
  height: number,
  radius: number,
  x2: number,
  y2: number,
  points: listUpTo(DRAWN_LIMITS.list, number),
  anchorX: number,
  anchorY: number,
  tint: color,
  image: name,
  smooth: flag,
  tileX: number,
  tileY: number,
  tileScaleX: number,
  tileScaleY: number,
  images: listUpTo(DRAWN_LIMITS.list, name),
  cycleMs: number,
  loop: flag,
  playing: flag,
  /** Holds for the one state that has it. */
  restart: flag,
  text,
  size: number,
  font: name,
  weight: name,
  align: v.picklist(ALIGNMENTS),
  maxWidth: number,
  children: listUpTo(DRAWN_LIMITS.entities, entity),
  flatten: flag,
};

export type Property = keyof typeof PROPERTY_SCHEMAS;
export type AllValues = { [P in Property]: v.InferOutput<(typeof PROPERTY_SCHEMAS)[P]> };
export type Values = Partial<AllValues>;
export type Curves = Partial<Record<Property, Curve>>;

export const WHITE = '#ffffff';
const BLACK = '#000000';
/** As the width or height of a sprite: that of its image. */
export const NATURAL = -1;

const placed: Values = {
  x: 0,
  y: 0,
  z: 0,
  scaleX: 1,
  scaleY: 1,
  rotation: 0,
  skewX: 0,
  skewY: 0,
  alpha: 1,
  visible: true,
  mask: null,
};
const painted: Values = { ...placed, blend: 'normal' };
const shape: Values = {
  ...painted,
  fill: WHITE,
  fillAlpha: 1,
  stroke: BLACK,
  strokeWidth: 0,
  strokeAlpha: 1,
};
const anchored: Values = { ...painted, anchorX: 0, anchorY: 0, tint: WHITE };
const sprite: Values = { ...anchored, image: '', width: NATURAL, height: NATURAL, smooth: true };
const lettered: Values = { ...anchored, text: '', size: 26, font: '', align: 'left', maxWidth: 0 };

/** The properties of each kind of entity, with the values that it starts with. */
export const DEFAULTS = {
  rect: { ...shape, width: 100, height: 100, radius: 0 },
  circle: { ...shape, radius: 100 },
  line: { ...painted, x2: 100, y2: 100, stroke: WHITE, strokeWidth: 2, strokeAlpha: 1 },
  polygon: { ...shape, points: [] },
  sprite,
  tiles: { ...sprite, width: 100, height: 100, tileX: 0, tileY: 0, tileScaleX: 1, tileScaleY: 1 },
  animation: { ...anchored, images: [], cycleMs: 1000, loop: false, playing: true, restart: false },
  text: { ...shape, ...lettered, weight: 'normal' },
  'bitmap-text': lettered,
  group: { ...placed, children: [], flatten: false },
} satisfies Record<string, Values>;

export type Kind = keyof typeof DEFAULTS;
export const KINDS = Object.keys(DEFAULTS) as Kind[];

/** The shapes with an inside, which a line lacks. */
export function hasOutline(kind: Kind): boolean {
  return kind === 'rect' || kind === 'circle' || kind === 'polygon';
}

export function hasProperty(kind: Kind, key: string): key is Property {
  return Object.hasOwn(DEFAULTS[kind], key);
}

/** `#rgb` or `#rrggbb` in either case, as a replay stores it. Undefined for any other text. */
export function readHexColor(text: string): string | undefined {
  if (/^#[\da-f]{6}$/i.test(text)) return text.toLowerCase();
  return /^#[\da-f]{3}$/i.test(text) ? text.toLowerCase().replace(/\w/g, '$&$&') : undefined;
}

export function hexColor(rgb: number): string {
  return `#${(rgb & 0xffffff).toString(16).padStart(6, '0')}`;
}

export function channelsOf(color: string): [red: number, green: number, blue: number] {
  const rgb = Number.parseInt(color.slice(1), 16);
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
}

/** Each channel is what `combine` makes of the two. */
export function combineColors(a: string, b: string, combine: (a: number, b: number) => number): string {
  const others = channelsOf(b);
  const channels = channelsOf(a).map((channel, index) => combine(channel, others[index]!));
  return hexColor(
    channels.reduce((rgb, channel) => rgb * 256 + Math.min(255, Math.max(0, Math.round(channel))), 0),
  );
}

const SANS = 'Arial, Helvetica, "Liberation Sans", sans-serif';
const MONO = '"Courier New", "Liberation Mono", monospace';
const SERIF = '"Times New Roman", "Liberation Serif", serif';
/** Export knows no generic families, so they are spelled out, and browsers choose alike. */
const FAMILIES: [RegExp, string][] = [
  [/^(sans-serif|)$/i, SANS],
  [/^(monospace|courier|courier new)$/i, MONO],
  [/^(serif|times|times new roman)$/i, SERIF],
];

/** What the `font` of a text stands for. */
export function cssFamilies(font: string): string {
  const names = font.split(',').map((name) => name.replace(/[^\p{L}\d -]/gu, '').trim());
  const families = names.map((name) => FAMILIES.find(([pattern]) => pattern.test(name))?.[1] ?? `"${name}"`);
  return [...families, SANS].join(', ');
}
