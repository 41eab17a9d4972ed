import type { Entity } from '../../../formats/drawn/model.ts';
import {
  type AllValues,
  combineColors,
  type Curve,
  type Curves,
  DEFAULTS,
  type Kind,
  type Property,
} from '../../../formats/drawn/properties.ts';

export const EASINGS: Record<Curve, (u: number) => number> = {
  linear: (u) => u,
  step: (u) => Number(u >= 1),
  immediate: () => 1,
  'in-out': (u) => (u < 0.5 ? 2 * u ** 2 : 1 - 2 * (1 - u) ** 2),
  in: (u) => u ** 3,
  out: (u) => 1 - (1 - u) ** 3,
  elastic: (u) => (u >= 1 ? 1 : 1 + 2 ** (-10 * u) * Math.sin(((u - 0.075) * 2 * Math.PI) / 0.3)),
};

const ANGLES: readonly Property[] = ['rotation', 'skewX', 'skewY'];
const COLORS: readonly Property[] = ['fill', 'stroke', 'tint'];

/** Numbers that switch like a text. */
function steps(kind: Kind, key: Property): boolean {
  if (key === 'width' || key === 'height') return kind !== 'rect';
  return key === 'mask' || key === 'cycleMs' || key === 'maxWidth';
}

function between(kind: Kind, key: Property, from: unknown, to: unknown, part: number): unknown {
  const mix = (a: number, b: number): number => a + (b - a) * part;
  if (typeof from === 'number' && typeof to === 'number' && !steps(kind, key)) {
    const turns = ANGLES.includes(key) && Math.abs(to - from) > 180 ? Math.round((to - from) / 360) : 0;
    return mix(from, to - 360 * turns);
  }
  if (COLORS.includes(key)) return combineColors(from as string, to as string, mix);
  const [before, after] = [from as number[], to as number[]];
  if (key === 'points' && before.length === after.length)
    return before.map((a, index) => mix(a, after[index]!));
  return part >= 1 ? to : from;
}

const complete = new WeakMap<Entity, AllValues>();

/** Every property of the entity's kind, and no other. */
export function valuesOf(entity: Entity): AllValues {
  let all = complete.get(entity);
  if (!all) {
    const values: Record<string, unknown> = { ...DEFAULTS[entity.kind] };
    for (const key in entity.values)
      if (Object.hasOwn(values, key)) values[key] = entity.values[key as Property];
    complete.set(entity, (all = values as AllValues));
  }
  return all;
}

/** The values at `u`, from 0 to 1, of the way from one state to the next. */
export function interpolate(from: Entity, to: Entity, curves: Curves, u: number): AllValues {
  const [before, after] = [valuesOf(from), valuesOf(to)];
  const values: Record<string, unknown> = { ...before };
  for (const key of Object.keys(before) as Property[]) {
    if (before[key] !== after[key])
      values[key] = between(to.kind, key, before[key], after[key], EASINGS[curves[key] ?? 'linear'](u));
  }
  return values as AllValues;
}
