// The JSON lines in which a referee describes a drawn replay.

import colorString from 'color-string';
import * as v from 'valibot';
import { DRAWN_LIMITS, LIMITS } from '../limits.ts';
import { isRecordedSeed } from '../seed.ts';
import { integer } from '../validate.ts';
import { between, hexColor, KINDS, listUpTo, name, text } from './properties.ts';
import { areaSchema, curveSchema, durationSchema } from './schema.ts';

/** A bitmap font cannot be given in lines. */
const LINE_KINDS = KINDS.filter((kind) => kind !== 'bitmap-text');

/** Most languages write a value that is not there as null. */
function optional<I, O>(
  schema: v.GenericSchema<I, O>,
): v.OptionalSchema<v.GenericSchema<unknown, O | undefined>, undefined> {
  return v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );
}

/** Changes what is handy to write into what the schema takes. */
function after<I, O>(
  convert: (given: unknown) => unknown,
  schema: v.GenericSchema<I, O>,
): v.GenericSchema<unknown, O> {
  return v.pipe(v.unknown(), v.transform(convert), schema as v.GenericSchema<unknown, O>);
}

/** Sums of fractions miss by a hair, as in 1.0000000000000002. */
function roundHair(given: unknown): unknown {
  return typeof given === 'number' && Math.abs(given - Math.round(given)) < 1e-6
    ? Math.round(given) + 0
    : given;
}

export function numberToText(given: unknown): unknown {
  return typeof given === 'number' ? String(given) : given;
}

function truthToNumber(given: unknown): unknown {
  return typeof given === 'boolean' ? Number(given) : given;
}

export interface Color {
  hex: string;
  alpha: number;
}

/** A colour of CSS by its name, in hex or as `rgb()`, or a list of its channels from 0 to 255. */
function readColor(given: unknown): Color | null {
  const css = v.is(channelsSchema, given)
    ? colorString.to.hex(given[0], given[1], given[2], (given[3] ?? 255) / 255)
    : given;
  const [red = 0, green = 0, blue = 0, alpha] = (v.is(name, css) && colorString.get.rgb(css.trim())) || [];
  return alpha === undefined ? null : { hex: hexColor((red << 16) | (green << 8) | blue), alpha };
}

function mapOf<I, O>(
  most: number,
  value: v.GenericSchema<I, O>,
): v.GenericSchema<unknown, Record<string, O>> {
  const isMap = v.check((given: unknown) => !Array.isArray(given), 'must be an object, not a list');
  return v.pipe(
    v.unknown(),
    isMap,
    v.record(name, value),
    v.maxEntries(most, `has more than ${most} entries`),
  );
}

const channel = between(0, 255);
const channelsSchema = v.strictTuple([channel, channel, channel, v.optional(channel)]);
export const colorSchema = after(
  readColor,
  v.custom<Color>(Boolean, 'must be a colour such as "#ff8800" or "red"'),
);
const words = after(numberToText, text);
const log = after(
  (given) => (typeof given === 'string' ? given.replace(/\p{Surrogate}/gu, '\ufffd') : numberToText(given)),
  v.string(),
);
const side = after(roundHair, integer(1, LIMITS.worldSide));
const player = integer(0, LIMITS.players - 1);
const score = after(truthToNumber, between(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));
const stat = v.lazy((given) => (typeof given === 'string' ? name : optional(score)));
const seed = after(
  numberToText,
  v.custom<string>(
    (given) => typeof given === 'string' && isRecordedSeed(given),
    'must be a whole number of at most 64 bits',
  ),
);
const image = v.lazy((given) =>
  typeof given === 'string' ? v.string() : v.strictObject({ file: v.string(), ...areaSchema.entries }),
);

export const idSchema = v.pipe(
  v.union([name, v.number()], 'must be a text or a number'),
  v.transform(String),
  v.nonEmpty('must not be empty'),
);

export const startSchema = v.strictObject({
  game: v.pipe(name, v.nonEmpty('must not be empty')),
  width: side,
  height: side,
  players: v.pipe(listUpTo(LIMITS.players, after(numberToText, name)), v.nonEmpty('must not be empty')),
  title: optional(name),
  seed: optional(seed),
  background: optional(colorSchema),
  colors: optional(listUpTo(LIMITS.players, optional(colorSchema))),
  limitMs: optional(after(roundHair, integer(1, 3_600_000))),
  images: optional(mapOf(DRAWN_LIMITS.images, image)),
  toggles: optional(mapOf(DRAWN_LIMITS.toggles, v.boolean())),
});

/** Its other fields are properties. */
export const entitySchema = v.object({
  id: idSchema,
  at: optional(after(roundHair, between(0, 1))),
  curve: optional(curveSchema),
  tooltip: v.optional(v.nullable(words)),
  toggle: optional(name),
});

export const frameSchema = v.strictObject({ ms: optional(durationSchema), summary: optional(words) });

export const playerSchema = v.strictObject({
  player,
  output: optional(log),
  stderr: optional(log),
  ms: optional(between(0, DRAWN_LIMITS.number)),
  stats: optional(mapOf(DRAWN_LIMITS.stats, stat)),
});

export const markerSchema = v.strictObject({ text: words, player: optional(player) });

export const endSchema = v.strictObject({ scores: listUpTo(LIMITS.players, score), reason: optional(words) });

export const LINE_TYPES = ['start', ...LINE_KINDS, 'set', 'player', 'marker', 'frame', 'end'] as const;
export const typeSchema = v.looseObject({
  type: v.picklist(LINE_TYPES, ({ received }) => `must be one of ${LINE_TYPES.join(', ')}, not ${received}`),
});

export type Start = v.InferOutput<typeof startSchema>;
