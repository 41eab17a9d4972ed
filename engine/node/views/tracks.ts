// Follows figures from sample to sample as entities, and writes each frame's events.

import type { DrawnEvent, StateEvent } from '../../../formats/drawn/model.ts';
import { DEFAULTS, type Kind, type Property, type Values } from '../../../formats/drawn/properties.ts';
import { DRAWN_LIMITS, LIMITS, MIB } from '../../../formats/limits.ts';
import { withNames } from '../../games/drawn/sdk/entities.ts';
import { clamp } from '../../replay/position.ts';
import type { Figure } from './display-tree.ts';
import { bytesOf, fitStates, type Fitted } from './fit-states.ts';

/** An entity at one sample. It holds until the next pose. */
interface Pose {
  sample: number;
  /** Undefined while it is hidden. */
  values: Values | undefined;
  z: number;
  mask: number | null;
  isMask: boolean;
  /** Every property of its kind, once that has been asked for. */
  complete?: Values;
}

interface Track extends Fitted {
  /** Only a figure of the same role can take it over. */
  role: string;
  key: unknown;
  /** Counts samples over the whole replay. */
  seen: number;
  pose: Pose;
  /** Those of this frame, from the one that it began with. */
  poses: Pose[];
  tooltip: string;
  children: Track[];
  byKey: Map<unknown, Track>;
}

/** What all states may take, unpacked. A turn that would take more than its share is written from fewer samples. */
const BUDGET_BYTES = 16 * MIB;
const MOST_TURN_STATES = LIMITS.turnEvents / 2;

/** To about five digits, and within the limits of a replay. */
function rounded(value: number): number {
  const size = Math.abs(value);
  const unit = size >= 10 ? 100 : size >= 0.1 ? 1e4 : 1e7;
  return Math.round(clamp(value, -DRAWN_LIMITS.number, DRAWN_LIMITS.number) * unit) / unit || 0;
}

function completeValues({ values: given, z, mask, isMask }: Pose, kind: Kind): Values {
  const values: Record<string, unknown> = { ...DEFAULTS[kind], z, mask, visible: !isMask };
  for (const key in given) {
    const value = given[key as Property];
    if (value === undefined || !(key in values)) continue;
    if (typeof value === 'number') values[key] = rounded(value);
    else if (Array.isArray(value)) values[key] = (value as number[]).slice(0, DRAWN_LIMITS.list).map(rounded);
    else values[key] = key === 'text' ? withNames(value as string, []) : value;
  }
  return values;
}

export class Tracks {
  /** Of the entities, whose ids follow those that were taken. */
  readonly kinds: Kind[] = [];
  private readonly top: Track;
  private readonly changed = new Set<Track>();
  private readonly grown = new Set<Track>();
  private readonly labels = new Map<string, DrawnEvent>();
  private times: number[] = [];
  private samples = 0;
  /** How many figures the latest sample had. */
  figures = 0;
  /** The shortest time between samples that the budget has lately allowed. */
  affordableMs = 0;
  private budget = BUDGET_BYTES;

  constructor(private readonly takenIds: number) {
    this.top = this.createTrack(0, 'group', '');
  }

  /** `at` is from 0 to 1 of the frame. Layers keep their own `z`. */
  addSample(at: number, layers: readonly Figure[]): void {
    this.samples++;
    this.figures = 0;
    this.follow(this.top, layers, 1);
    this.times.push(at);
  }

  closeFrame(ms: number, framesLeft: number): DrawnEvent[] {
    const share = Math.max(0, this.budget) / Math.max(1, framesLeft / 1.5);
    let states = this.fitAll(1);
    const isTooMuch = (): boolean => states.length > MOST_TURN_STATES || bytesOf(states) > share;
    const steps = Math.max(1, this.times.length - 1);
    let stride = 1;
    while (stride < steps && isTooMuch()) states = this.fitAll((stride *= 2));
    if (stride > 1) this.affordableMs = (ms * Math.min(stride, steps)) / steps;
    else if (bytesOf(states) < share / 2) this.affordableMs /= 2;
    this.budget -= bytesOf(states);
    const tracks = new Map([...this.changed].map((track) => [track.id, track]));
    for (const { entity, values } of states) {
      const track = tracks.get(entity)!;
      track.written = { ...(track.written ?? DEFAULTS[track.kind]), ...values };
    }
    // A group lists its new members from the start of the frame, and they are absent until their first state.
    const lists = [...this.grown].flatMap((group): StateEvent[] => {
      if (group === this.top) return [];
      const values: Values = { children: group.children.map(({ id }) => id) };
      return [{ type: 'state', entity: group.id, at: 0, values, curves: {} }];
    });
    const events = [...this.labels.values(), ...lists, ...states];
    for (const collection of [this.changed, this.grown, this.labels]) collection.clear();
    this.times = [];
    return events;
  }

  private fitAll(stride: number): StateEvent[] {
    const last = this.times.length - 1;
    const samples = [...this.times.keys()].filter((sample) => sample % stride === 0 || sample === last);
    const times = samples.map((sample) => this.times[sample]!);
    return [...this.changed].flatMap((track) => {
      let index = 0;
      const series = samples.map((sample) => {
        while ((track.poses[index + 1]?.sample ?? Infinity) <= sample) index++;
        const pose = track.poses[index]!;
        return pose.values && (pose.complete ??= completeValues(pose, track.kind));
      });
      return fitStates(track, series, times, stride);
    });
  }

  private createTrack(id: number, kind: Kind, role: string): Track {
    const pose = { sample: 0, values: undefined, z: -1, mask: null, isMask: false };
    const start = { key: undefined, seen: 0, zoom: 1, written: undefined, tooltip: '' };
    return { ...start, id, kind, role, pose, poses: [], children: [], byKey: new Map() };
  }

  private setPose(
    track: Track,
    values: Values | undefined,
    z: number,
    mask: number | null,
    isMask: boolean,
  ): void {
    const { pose } = track;
    if (pose.values === values && pose.z === z && pose.mask === mask && pose.isMask === isMask) return;
    if (!this.changed.has(track)) track.poses = [pose];
    this.changed.add(track);
    track.poses.push((track.pose = { sample: this.times.length, values, z, mask, isMask }));
  }

  /** An object keeps its entity. One that is new to the group takes that of one that has left, or else a new one. */
  private assign(group: Track, figures: readonly Figure[]): Track[] {
    const roleOf = ({ kind, toggle }: Figure): string => (toggle ? toggle.join() : kind);
    const own = figures.map((figure) => {
      const track = group.byKey.get(figure.key);
      if (track?.role !== roleOf(figure) || track.seen === this.samples) return undefined;
      track.seen = this.samples;
      return track;
    });
    if (!own.includes(undefined)) return own as Track[];
    const spare = new Map<string, Track[]>();
    for (const track of group.children.toReversed()) {
      if (track.seen === this.samples) continue;
      if (!spare.get(track.role)?.push(track)) spare.set(track.role, [track]);
    }
    return figures.map((figure, index) => {
      if (own[index]) return own[index];
      const track = spare.get(roleOf(figure))?.pop() ?? this.addTrack(group, figure, roleOf(figure));
      if (group.byKey.get(track.key) === track) group.byKey.delete(track.key);
      group.byKey.set(figure.key, Object.assign(track, { key: figure.key, seen: this.samples }));
      return track;
    });
  }

  private addTrack(group: Track, { kind, toggle }: Figure, role: string): Track {
    const track = this.createTrack(this.takenIds + this.kinds.push(kind), kind, role);
    group.children.push(track);
    this.grown.add(group);
    // A group is there from the start of the frame, to list its members.
    if (kind === 'group') {
      track.written = { ...DEFAULTS.group, visible: false };
      this.labels.set(`start ${track.id}`, {
        type: 'state',
        entity: track.id,
        at: 0,
        values: { visible: false },
        curves: {},
      });
    }
    if (toggle)
      this.labels.set(`toggle ${track.id}`, {
        type: 'toggle',
        entity: track.id,
        name: toggle[0],
        when: toggle[1] ? 'on' : 'off',
      });
    return track;
  }

  private follow(group: Track, shown: readonly Figure[], zoom: number): void {
    const masks = shown.some(({ mask }) => mask) ? shown.flatMap(({ mask }) => mask ?? []) : [];
    const figures = masks.length > 0 ? [...shown, ...masks] : shown;
    const tracks = this.assign(group, figures);
    this.figures += figures.length;
    let [z, nextMask] = [-1, shown.length];
    for (let index = 0; index < figures.length; index++) {
      const { values, mask, children, tooltip = '' } = figures[index]!;
      const track = tracks[index]!;
      // One that is still above the one before it need not change.
      z = values.z ?? Math.max(z + 1, track.pose.z);
      track.zoom = zoom;
      this.setPose(track, values, z, mask ? (tracks[nextMask++]?.id ?? null) : null, index >= shown.length);
      if (tooltip !== track.tooltip) {
        this.labels.set(`tooltip ${track.id}`, {
          type: 'tooltip',
          entity: track.id,
          text: withNames(tooltip, []),
        });
        track.tooltip = tooltip;
      }
      if (children) this.follow(track, children, zoom * Math.max(Math.abs(values.scaleX ?? 1), 1e-3));
    }
    if (group.children.length === figures.length) return;
    for (const track of group.children)
      if (track.seen !== this.samples) this.setPose(track, undefined, track.pose.z, null, false);
  }
}
