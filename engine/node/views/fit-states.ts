// Turns an entity's samples of one frame into as few states as give the same picture.

import type { StateEvent } from '../../../formats/drawn/model.ts';
import {
  type Curves,
  DEFAULTS,
  type Kind,
  type Property,
  type Values,
} from '../../../formats/drawn/properties.ts';

export interface Fitted {
  id: number;
  kind: Kind;
  /** Pixels of the stage to a unit of its group. */
  zoom: number;
  /** As the replay has them after the last frame. */
  written: Values | undefined;
}

/** The properties that glide, and how far off each may be. Places are in pixels of the stage, and scales are relative. */
const TOLERANCES: Partial<Record<Property, number>> = {
  x: 0.5,
  y: 0.5,
  tileX: 0.5,
  tileY: 0.5,
  scaleX: 0.01,
  scaleY: 0.01,
  rotation: 0.7,
  skewX: 0.7,
  skewY: 0.7,
  alpha: 0.02,
};
const GLIDING = Object.keys(TOLERANCES) as 'x'[];
const ANGLES: readonly Property[] = ['rotation', 'skewX', 'skewY'];
/** A change is a jump if it is this many tolerances, and several times the changes before and after it. */
const JUMP = { tolerances: 12, times: 4 };

function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  return (
    Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, at) => item === b[at])
  );
}

function changedKeys(from: Values, to: Values): Property[] {
  return (Object.keys(to) as Property[]).filter((key) => !isSame(from[key], to[key]));
}

/**
 * Keeps the samples that cannot be told from those around them. `series` has the values at each of `times`, or
 * undefined while it is hidden. `slack` multiplies the tolerances.
 */
export function fitStates(
  track: Fitted,
  series: (Values | undefined)[],
  times: number[],
  slack: number,
): StateEvent[] {
  const step = (key: 'x', a: Values | undefined, b: Values | undefined): number => {
    const change = (b?.[key] ?? 0) - (a?.[key] ?? 0);
    if (!a || !b) return 0;
    return ANGLES.includes(key) ? change - 360 * Math.round(change / 360) : change;
  };
  const tolerance = (key: Property, values: Values): number => {
    if (key === 'x' || key === 'y') return TOLERANCES[key]! / track.zoom;
    return TOLERANCES[key]! * (key === 'scaleX' || key === 'scaleY' ? Math.abs(values[key]!) + 1e-3 : 1);
  };
  const moving = GLIDING.filter((key) =>
    series.some((values, at) => step(key, series[at - 1], values) !== 0),
  );
  const jumps = (at: number): boolean => {
    const size = (key: 'x', to: number): number => Math.abs(step(key, series[to - 1], series[to]));
    if (!series[at - 1] || !series[at]) return series[at - 1] !== series[at];
    return moving.some(
      (key) =>
        series.length > 3 &&
        size(key, at) > JUMP.tolerances * tolerance(key, series[at]!) &&
        size(key, at) > JUMP.times * Math.max(size(key, at - 1), size(key, at + 1)),
    );
  };
  const glides = (from: number, to: number): boolean =>
    moving.every((key) => {
      const whole = step(key, series[from], series[to]);
      for (let at = from + 1; at < to && series[at]; at++) {
        const expected = (whole * (times[at]! - times[from]!)) / (times[to]! - times[from]!);
        if (Math.abs(step(key, series[from], series[at]) - expected) > slack * tolerance(key, series[at]!))
          return false;
      }
      return true;
    });

  const states: StateEvent[] = [];
  let written = track.written;
  let kept = 0;
  const keep = (at: number, isStep: boolean): void => {
    const next = series[at] ?? (written && { ...written, visible: false, mask: null });
    const keys = next ? changedKeys(written ?? DEFAULTS[track.kind], next) : [];
    // An empty state marks where a glide begins.
    if (next && (keys.length > 0 || !written || at > 0)) {
      const [values, curves]: [Record<string, unknown>, Curves] = [{}, {}];
      for (const key of keys) {
        values[key] = next[key];
        const wouldGlide =
          typeof next[key] === 'number' || ['fill', 'stroke', 'tint', 'points'].includes(key);
        if (at > 0 && written && wouldGlide && (isStep || !(key in TOLERANCES))) curves[key] = 'step';
      }
      states.push({ type: 'state', entity: track.id, at: times[at]!, values, curves });
    }
    [written, kept] = [next, at];
  };
  const hasMoved = (at: number): boolean => moving.some((key) => step(key, series[kept], series[at]) !== 0);
  keep(0, true);
  for (let at = 1; at < series.length; at++) {
    const [before, now] = [series[at - 1], series[at]];
    if (jumps(at)) {
      if (hasMoved(at - 1)) keep(at - 1, false);
      keep(at, true);
    } else if (now) {
      if (!glides(kept, at)) keep(at - 1, false);
      const switches = before !== now && changedKeys(before!, now).some((key) => !(key in TOLERANCES));
      if (switches || (at === series.length - 1 && hasMoved(at))) keep(at, false);
    }
  }
  return states;
}

/** Roughly, in a replay before it is packed. */
export function bytesOf(states: readonly StateEvent[]): number {
  let bytes = 0;
  for (const { values, curves } of states) {
    bytes += 16 + 12 * Object.keys(curves).length;
    for (const value of Object.values(values))
      bytes +=
        15 + (Array.isArray(value) ? 9 * value.length : typeof value === 'string' ? value.length - 7 : 0);
  }
  return bytes;
}
