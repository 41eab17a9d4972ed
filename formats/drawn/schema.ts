import * as v from 'valibot';
import { InputError } from '../errors.ts';
import { DRAWN_LIMITS, LIMITS } from '../limits.ts';
import { quote } from '../text.ts';
import { integer, validate } from '../validate.ts';
import { bytesOfBase64, ImageBudget } from './image-file.ts';
import type { Drawing } from './model.ts';
import {
  between,
  color,
  CURVES,
  hasProperty,
  type Kind,
  KINDS,
  listUpTo,
  name,
  number,
  PROPERTY_SCHEMAS,
  text,
} from './properties.ts';

const pixels = between(0, DRAWN_LIMITS.imageSide);
export const areaSchema = v.object({ x: pixels, y: pixels, width: pixels, height: pixels });
const many = <I, O>(item: v.GenericSchema<I, O>): v.GenericSchema<unknown, O[]> =>
  listUpTo(DRAWN_LIMITS.images, item);

const drawingSchema: v.GenericSchema<unknown, Drawing> = v.object({
  background: color,
  colors: listUpTo(LIMITS.players, color),
  files: many(v.string()),
  images: many(
    v.object({
      name,
      file: v.optional(integer(0)),
      link: v.optional(v.pipe(v.string(), v.regex(/^[\da-f]{32}\.image$/, 'must be a hash and ".image"'))),
      part: v.optional(areaSchema),
      rotated: v.optional(v.boolean()),
      untrimmed: v.optional(v.object({ x: number, y: number, width: pixels, height: pixels })),
      scale: v.optional(between(0.001, 1000)),
    }),
  ),
  fonts: many(
    v.object({
      name,
      size: between(0.001, DRAWN_LIMITS.number),
      lineHeight: number,
      glyphs: many(v.object({ code: number, image: name, x: number, y: number, advance: number })),
      kernings: v.array(v.tuple([number, number, number])),
    }),
  ),
  toggles: listUpTo(DRAWN_LIMITS.toggles, v.object({ name, title: name, on: v.boolean() })),
});

export function checkDrawing(given: unknown): void {
  const { files, images } = validate(drawingSchema, given, 'the drawing');
  const budget = new ImageBudget();
  for (const [index, file] of files.entries()) {
    const subject = `Image file ${index}`;
    budget.add(bytesOfBase64(file, subject), subject);
  }
  const lost = images.find(({ file }) => file !== undefined && file >= files.length);
  if (lost) throw new InputError(`the image ${quote(lost.name)} lies in a file that is not there.`);
}

/** Properties of a later release are let through. */
export function checkValues(kind: Kind, values: object): void {
  for (const [key, value] of Object.entries(values)) {
    if (hasProperty(kind, key)) validate<unknown>(PROPERTY_SCHEMAS[key], value, `the ${key} of a ${kind}`);
  }
}

export const curveSchema = v.picklist(CURVES);
export const durationSchema = between(0, DRAWN_LIMITS.turnMs);
const time = between(0, Number.MAX_SAFE_INTEGER);

export const boardSchema = v.object({
  entities: listUpTo(
    DRAWN_LIMITS.entities,
    v.object({
      kind: v.picklist(KINDS),
      name: v.optional(name),
      values: v.optional(v.looseObject({})),
      cycles: v.optional(v.tuple([time, time])),
      tooltip: v.optional(text),
      toggle: v.optional(v.tuple([name, v.boolean()])),
    }),
  ),
  time: v.tuple([time, time]),
  stats: v.array(
    v.pipe(v.record(name, v.number()), v.maxEntries(DRAWN_LIMITS.stats, 'has too many figures')),
  ),
});
