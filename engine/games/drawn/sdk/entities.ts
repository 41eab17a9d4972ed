import {
  ALIGNMENTS,
  type AllValues,
  BLENDS,
  type Curve,
  type Curves,
  hasProperty,
  hexColor,
  type Kind,
  type Property,
  type Values,
} from '../../../../formats/drawn/properties.ts';
import { DRAWN_LIMITS } from '../../../../formats/limits.ts';
import { clamp } from '../../../replay/position.ts';
import type { KeyFrame, Update } from '../../../../formats/codingame/key-frame.ts';
import { InputError, ReplayError } from '../../../../formats/errors.ts';
import type { DrawnReplayBuilder } from '../builder.ts';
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
interface EntityType {
  kind: Kind;
  start?: Values;
  ignores?: readonly string[];
}

const OWN_SIZE = ['w', 'h'];
const NOT_A_SHAPE = ['bw', 'bh', 'sc', 'S'];

const ENTITY_TYPES = new Map<string, EntityType>([
  ['R', { kind: 'rect', ignores: [...NOT_A_SHAPE, 'R'] }],
  ['K', { kind: 'rect', start: { radius: 20 }, ignores: NOT_A_SHAPE }],
  ['C', { kind: 'circle', ignores: [...NOT_A_SHAPE, 'A'] }],
  ['L', { kind: 'line', start: { stroke: '#000000', strokeWidth: 0 }, ignores: NOT_A_SHAPE }],
  ['P', { kind: 'polygon', ignores: NOT_A_SHAPE }],
  ['S', { kind: 'sprite', ignores: OWN_SIZE }],
  ['D', { kind: 'tiles', ignores: OWN_SIZE }],
  ['A', { kind: 'animation' }],
  ['T', { kind: 'text', start: { fill: '#000000', font: 'Lato' }, ignores: ['c', 'W', 'F', 'A'] }],
  ['X', { kind: 'bitmap-text' }],
  ['G', { kind: 'group' }],
  ['B', { kind: 'group', start: { flatten: true } }],
]);

const CURVE_MARKS = new Map<string | undefined, Curve>([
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

const KEYS = new Map<string, Reader>(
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

/** Stands in for a type that the SDK did not have, so that the ids after it stay right. */
const UNKNOWN_TYPE: EntityType = { kind: 'group' };

/** Turns the SDK's entity commands into the events of a drawn replay. */
export class SdkEntities {
  /** The types and keys that were left out. */
  readonly unknown = new Set<string>();
  /** The names of the toggles that entities are on. */
  readonly toggles = new Set<string>();
  drawsSomething = false;
  private readonly types: EntityType[] = [];
  /** Those that have had no state yet. */
  private readonly absent = new Set<number>();
  /** The latest of each animation's keys that decide together which images it has. */
  private readonly animations = new Map<number, { I?: string; IR?: string; p?: string }>();

  constructor(
    private readonly builder: DrawnReplayBuilder,
    private readonly world: World,
  ) {}

  get kinds(): Kind[] {
    return this.types.map(({ kind }) => kind);
  }

  addFrame(frame: KeyFrame): void {
    const { builder, world } = this;
    for (const letter of frame.created) {
      const type = ENTITY_TYPES.get(letter) ?? UNKNOWN_TYPE;
      if (type === UNKNOWN_TYPE) this.unknown.add(letter);
      const id = this.types.push(type);
      // Beside a recorded view, all were made at the start, so that their ids stay the SDK's.
      if (!builder.kindOf(id)) builder.create(type.kind);
      this.absent.add(id);
    }
    for (const update of this.statesOf(frame)) this.addState(update, frame.isList);
    for (const [entity, text] of frame.tooltips) {
      if (builder.kindOf(entity))
        builder.add({ type: 'tooltip', entity, text: withNames(text, world.names) });
    }
    for (const { entity, name, on } of frame.toggles) {
      if (!builder.kindOf(entity)) continue;
      builder.add({ type: 'toggle', entity, name, when: on ? 'on' : 'off' });
      this.toggles.add(name);
    }
  }

  /** In order of time. Of the empty states that a commit gives every entity, only those that change the picture. */
  private statesOf({ updates, commits, isList }: KeyFrame): Update[] {
    const lastTimes = new Map<number, number>();
    for (const update of updates) {
      if (!this.builder.kindOf(update.entity) || Number.isNaN(update.at))
        throw new InputError(
          `an update names the entity ${update.entity} at the time ${update.at}, which is not there.`,
        );
      update.at = clamp(update.at, 0, 1);
      lastTimes.set(update.entity, Math.max(update.at, lastTimes.get(update.entity) ?? 0));
    }
    const times = [...new Set(commits.filter((at) => at >= 0 && at <= 1))].sort((a, b) => a - b);
    if (times.length * lastTimes.size > 10 * DRAWN_LIMITS.entities)
      throw new ReplayError(
        'too-large',
        `it commits ${lastTimes.size} entities ${times.length} times, which is past the limit.`,
      );
    const holds = [...lastTimes].flatMap(([entity, last]) =>
      times.filter((at) => at < last).map((at) => ({ entity, at, values: [] })),
    );
    // In the older encoding, a new entity appears by the end of its frame even without a commit.
    const unseen =
      isList || times.length > 0 ? [...this.absent].filter((entity) => !lastTimes.has(entity)) : [];
    const entrances = unseen.map((entity) => ({ entity, at: times[0] ?? 1, values: [] }));
    return [...holds, ...entrances, ...updates].sort((a, b) => a.at - b.at);
  }

  private addState({ entity, at, values: given }: Update, isList: boolean): void {
    const { kind, start, ignores } = this.types[entity - 1]!;
    const values: Values = this.absent.delete(entity) ? { ...start, visible: isList } : {};
    const curves: Curves = {};
    for (const { key, value: text, mark } of given) {
      const reader = KEYS.get(isList && key === 'C' ? 'ch' : key);
      if (!reader && key !== 'I' && key !== 'IR') this.unknown.add(key);
      if (!reader || !hasProperty(kind, reader[0]) || ignores?.includes(key)) continue;
      const [property, read] = reader;
      const value = read(text, this.world);
      const curve = CURVE_MARKS.get(mark);
      if (value !== undefined) Object.assign(values, { [property]: value });
      if (value !== undefined && curve) curves[property] = curve;
    }
    if (kind === 'bitmap-text' && values.font) this.world.images.useFont(values.font);
    if (kind === 'animation') Object.assign(values, this.animate(entity, given, isList));
    this.drawsSomething ||= kind !== 'group' && values.visible === true;
    this.builder.addState(entity, at, values, curves);
  }

  /** A range takes the place of the list. In the older encoding, an animation is blank unless it was started. */
  private animate(entity: number, given: Update['values'], isList: boolean): Values {
    const changed = given.filter(({ key }) => key === 'I' || key === 'IR' || (key === 'p' && isList));
    if (changed.length === 0) return {};
    const latest = Object.fromEntries(changed.map(({ key, value }) => [key, value]));
    const keys = { ...this.animations.get(entity), ...latest };
    this.animations.set(entity, keys);
    const { images } = this.world;
    const names = keys.IR ? images.namesInRange(keys.IR) : items(keys.I ?? '');
    const known = names.map((name) => (images.use(name) ? name : ''));
    return { images: isList && !keys.p ? [] : known, ...(latest.p && { playing: true, restart: true }) };
  }
}
