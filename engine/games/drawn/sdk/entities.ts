import type { Update } from '../../../../formats/codingame/commands.ts';
import type { KeyFrame } from '../../../../formats/codingame/key-frame.ts';
import { DRAWN_LIMITS } from '../../../../formats/drawn/limits.ts';
import { type Curves, hasProperty, type Values } from '../../../../formats/drawn/properties.ts';
import { InputError } from '../../../../formats/errors.ts';
import type { DrawnReplayBuilder } from '../builder.ts';
import { clamp } from '../../../replay/position.ts';
import { CURVE_MARKS, ENTITY_TYPES, type EntityType, KEYS, withNames, type World } from './values.ts';

/** Stands in for a type that the SDK did not have, so that the ids after it stay right. */
const UNKNOWN_TYPE: EntityType = { kind: 'group' };

/** Turns the SDK's entity commands into the events of a drawn replay. */
export class SdkEntities {
  /** The types and keys that were left out. */
  readonly unknown = new Set<string>();
  drawsSomething = false;
  private readonly types: EntityType[] = [];
  /** Those that have had no state yet. */
  private readonly absent = new Set<number>();
  /** In the older encoding, an animation is blank unless it was started. */
  private readonly animations = new Map<number, { images: string[]; isStarted: boolean }>();

  constructor(
    private readonly builder: DrawnReplayBuilder,
    private readonly world: World,
  ) {}

  addFrame(frame: KeyFrame): void {
    const { builder, world } = this;
    for (const sheet of frame.sheets) world.images.cutSheet(sheet);
    for (const letter of frame.created) {
      const type = ENTITY_TYPES.get(letter) ?? UNKNOWN_TYPE;
      if (type === UNKNOWN_TYPE) this.unknown.add(letter);
      this.types.push(type);
      this.absent.add(builder.create(type.kind));
    }
    for (const update of this.statesOf(frame)) this.addState(update, frame.isList);
    for (const [entity, text] of frame.tooltips) {
      if (builder.kindOf(entity))
        builder.add({ type: 'tooltip', entity, text: withNames(text, world.names) });
    }
    for (const { entity, name, on } of frame.toggles) {
      if (builder.kindOf(entity)) builder.add({ type: 'toggle', entity, name, when: on ? 'on' : 'off' });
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
      throw new InputError(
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
      if (!reader) this.unknown.add(key);
      if (!reader || !hasProperty(kind, reader[0]) || ignores?.includes(key)) continue;
      const [property, read] = reader;
      const value = read(text, this.world);
      const curve = CURVE_MARKS.get(mark);
      if (value !== undefined) Object.assign(values, { [property]: value });
      if (value !== undefined && curve) curves[property] = curve;
    }
    if (kind === 'bitmap-text' && values.font) this.world.images.useFont(values.font);
    if (kind === 'animation' && isList)
      this.startOrBlank(entity, given.findLast(({ key }) => key === 'p')?.value, values);
    this.drawsSomething ||= kind !== 'group' && values.visible === true;
    this.builder.addState(entity, at, values, curves);
  }

  private startOrBlank(entity: number, start: string | undefined, values: Values): void {
    if (start === undefined && !values.images) return;
    const before = this.animations.get(entity);
    const images = values.images ?? before?.images ?? [];
    const isStarted = start === undefined ? (before?.isStarted ?? false) : start !== '';
    this.animations.set(entity, { images, isStarted });
    Object.assign(values, { images: isStarted ? images : [] }, start && { playing: true, restart: true });
  }
}
