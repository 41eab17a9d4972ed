import { hexColor } from '../../../../formats/drawn/color.ts';
import { DRAWN_LIMITS } from '../../../../formats/drawn/limits.ts';
import {
  ALIGNMENTS,
  type AllValues,
  BLENDS,
  type Curve,
  type Kind,
  type Property,
  type Values,
} from '../../../../formats/drawn/properties.ts';
import { clamp } from '../../../replay/position.ts';
import type { SdkImages } from './images.ts';

/** What the SDK's values are read against. */
export interface World {
  /** From the game's coordinates to the stage's. */
  scale: number;
  colors: readonly string[];
  names: readonly string[];
  images: SdkImages;
}

/** For each of the SDK's types: our kind, where it starts otherwise than that, and the keys that it ignores though the kind has them. */
export interface EntityType {
  kind: Kind;
  start?: Values;
  ignores?: readonly string[];
}

const OWN_SIZE = ['w', 'h'];
const NOT_A_SHAPE = ['bw', 'bh', 'sc', 'S'];

export const ENTITY_TYPES = new Map<string, EntityType>([
  ['R', { kind: 'rect', ignores: [...NOT_A_SHAPE, 'R'] }],
  ['K', { kind: 'rect', start: { radius: 20 }, ignores: NOT_A_SHAPE }],
  ['C', { kind: 'circle', ignores: [...NOT_A_SHAPE, 'A'] }],
  ['L', { kind: 'line', start: { stroke: '#000000', strokeWidth: 0 }, ignores: NOT_A_SHAPE }],
  ['P', { kind: 'polygon', ignores: NOT_A_SHAPE }],
  ['S', { kind: 'sprite', ignores: OWN_SIZE }],
  ['D', { kind: 'tiles', ignores: OWN_SIZE }],
  ['A', { kind: 'animation' }],
  ['T', { kind: 'text', start: { fill: '#000000', font: 'Lato' }, ignores: ['c', 'W'] }],
  ['X', { kind: 'bitmap-text' }],
  ['G', { kind: 'group' }],
  ['B', { kind: 'group', start: { flatten: true } }],
]);

export const CURVE_MARKS = new Map<string | undefined, Curve>([
  ['_', 'step'],
  ['Γ', 'immediate'],
  ['∫', 'in-out'],
  ['\u{1f656}', 'in'],
  ['\u{1f652}', 'out'],
  ['~', 'elastic'],
]);

/** `$0` stands for the name of player 0. */
export function withNames(text: string, names: readonly string[]): string {
  const named = text
    .slice(0, DRAWN_LIMITS.text)
    .replace(/\$(\d)/g, (mark, index: string) => names[Number(index)] ?? mark);
  return named.slice(0, DRAWN_LIMITS.text).replace(/\p{Surrogate}/gu, '\ufffd');
}

/** Undefined leaves the property as it was. */
type Read<T> = (text: string, world: World) => T | undefined;

function number(text: string, scale = 1): number | undefined {
  const value = Number.parseFloat(text) * scale;
  return Number.isNaN(value) ? undefined : clamp(value, -DRAWN_LIMITS.number, DRAWN_LIMITS.number);
}

const plain: Read<number> = (text) => number(text);
const scaled: Read<number> = (text, { scale }) => number(text, scale);
const flag: Read<boolean> = (text) => text === '1' || text === 'true';
const word: Read<string> = (text) => text.slice(0, DRAWN_LIMITS.name);
const items = (text: string): string[] => (text ? text.split(',') : []);
const isId = (id: number): boolean => Number.isInteger(id) && id >= 1 && id <= DRAWN_LIMITS.entities;

const color: Read<string> = (text, { colors }) => {
  const rgb = Number.parseInt(text);
  return Number.isNaN(rgb) ? undefined : (colors[-1 - rgb] ?? hexColor(rgb));
};

type Reader = { [P in Property]: [P, Read<AllValues[P]>] }[Property];

export const KEYS = new Map<string, Reader>(
  Object.entries<Reader>({
    x: ['x', scaled],
    y: ['y', scaled],
    z: ['z', plain],
    sx: ['scaleX', plain],
    sy: ['scaleY', plain],
    r: ['rotation', plain],
    kx: ['skewX', plain],
    ky: ['skewY', plain],
    a: ['alpha', plain],
    v: ['visible', flag],
    mask: ['mask', (text) => (isId(Number(text)) ? Number(text) : null)],
    b: ['blend', (text) => BLENDS[Number(text)]],
    f: ['fill', color],
    F: ['fillAlpha', plain],
    c: ['stroke', color],
    W: ['strokeWidth', plain],
    A: ['strokeAlpha', plain],
    w: ['width', scaled],
    h: ['height', scaled],
    R: ['radius', scaled],
    X: ['x2', scaled],
    Y: ['y2', scaled],
    ps: ['points', (text, { scale }) => items(text).map((item) => number(item, scale) ?? 0)],
    ax: ['anchorX', plain],
    ay: ['anchorY', plain],
    t: ['tint', color],
    i: ['image', (text, { images }) => (images.use(text) ? text : undefined)],
    bw: ['width', plain],
    bh: ['height', plain],
    sm: ['smooth', (text) => text !== 'NEAREST'],
    tx: ['tileX', plain],
    ty: ['tileY', plain],
    tsx: ['tileScaleX', plain],
    tsy: ['tileScaleY', plain],
    I: ['images', (text, { images }) => items(text).map((name) => (images.use(name) ? name : ''))],
    d: ['cycleMs', plain],
    l: ['loop', flag],
    p: ['playing', flag],
    rs: ['restart', () => true],
    T: ['text', (text, { names }) => withNames(text, names)],
    s: ['size', plain],
    ff: ['font', word],
    ta: ['align', (text) => ALIGNMENTS[Number(text)]],
    maxWidth: ['maxWidth', plain],
    sc: ['stroke', color],
    S: ['strokeWidth', plain],
    fw: ['weight', word],
    ch: ['children', (text) => items(text).map(Number).filter(isId)],
  }),
);
