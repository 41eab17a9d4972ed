import type { Board, EventTable } from '../replay/model.ts';
import { type Curves, type Kind, KINDS, type Values } from './properties.ts';

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface NamedImage {
  name: string;
  /** An index into the files. Without it, the image is a placeholder. */
  file?: number;
  /** In place of `file`, on a site: the name of a file beside the replay. */
  link?: string;
  /** The part of the file, with the width and height that it has when upright. By default, all of it. */
  part?: Area;
  /** True if that part is stored turned by 90 degrees clockwise. */
  rotated?: boolean;
  /** Where a part with trimmed edges lies in the whole image, and the size of that. */
  untrimmed?: Area;
  /** The file's pixels to one of the stage. */
  scale?: number;
}

export interface Glyph {
  code: number;
  /** The name of its image. */
  image: string;
  x: number;
  y: number;
  advance: number;
}

export interface BitmapFont {
  name: string;
  size: number;
  lineHeight: number;
  glyphs: Glyph[];
  kernings: [first: number, second: number, amount: number][];
}

export interface Toggle {
  name: string;
  title: string;
  on: boolean;
}

/** What the header of a drawn replay holds for its entities to refer to. */
export interface Drawing {
  background: string;
  /** By player. The others get the usual ones. */
  colors: string[];
  /** PNG, JPEG, GIF or WebP files in base64. */
  files: string[];
  images: NamedImage[];
  fonts: BitmapFont[];
  toggles: Toggle[];
}

/** Boards share their entities, so a change makes a new one. */
export interface Entity {
  readonly kind: Kind;
  /** What its author called it. */
  readonly name?: string;
  /** Those that were set. Until its first state it has none, and is absent. */
  readonly values?: Readonly<Values>;
  /** How many cycles an animation had run at this time of the replay. */
  readonly cycles?: readonly [count: number, ms: number];
  readonly tooltip?: string;
  /** It is hidden unless this toggle stands this way. */
  readonly toggle?: readonly [name: string, on: boolean];
}

export interface DrawnBoard extends Board {
  /** Their ids count from 1. */
  entities: Entity[];
  /** When the latest turn began and ended, in milliseconds of the replay. */
  time: readonly [from: number, to: number];
  /** By player. */
  stats: Readonly<Record<string, number>>[];
}

export const DRAWN_EVENTS = {
  duration: { ms: 'float' },
  summary: { text: 'text' },
  marker: { player: 'unit-or-null', text: 'text' },
  stat: { player: 'int', name: 'text', value: 'float' },
  create: { kind: KINDS, name: 'text' },
  state: { entity: 'int', at: 'float', values: 'map', curves: 'map' },
  tooltip: { entity: 'int', text: 'text' },
  toggle: { entity: 'int', name: 'text', when: ['off', 'on'] },
} as const satisfies EventTable;

export interface StateEvent {
  type: 'state';
  entity: number;
  /** From 0 to 1 in its turn. */
  at: number;
  values: Values;
  curves: Curves;
}

export type DrawnEvent =
  | StateEvent
  | { type: 'duration'; ms: number }
  | { type: 'summary'; text: string }
  | { type: 'marker'; player: number | null; text: string }
  | { type: 'stat'; player: number; name: string; value: number }
  | { type: 'create'; kind: Kind; name: string }
  | { type: 'tooltip'; entity: number; text: string }
  | { type: 'toggle'; entity: number; name: string; when: 'off' | 'on' };
