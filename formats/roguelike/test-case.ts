import * as v from 'valibot';
import { InputError, messageOf } from '../errors.ts';
import { validate } from '../validate.ts';
import { type DungeonMap, examineMap, type Size, writeMap } from './map.ts';

/** CodinGame keys a text by its language. */
const ENGLISH = '2';

const flag = v.pipe(
  v.optional(v.picklist<readonly string[]>(['true', 'false'])),
  v.transform((text) => text === 'true'),
);
const flagOrText = v.union([v.boolean(), flag], 'must be true or false');

const schema = v.object({
  title: v.nullish(v.union([v.string(), v.record(v.string(), v.string())])),
  testIn: v.string(),
  isTest: v.optional(flagOrText, true),
  isValidator: v.optional(flagOrText, false),
});

export interface Purpose {
  isTest: boolean;
  isValidator: boolean;
}

export interface MapFile extends ReturnType<typeof examineMap> {
  /** Set when the text was a CodinGame test case. Problems then count the lines of its `testIn`. */
  purpose?: Purpose;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(
      `This looks like a CodinGame test case, but is not valid JSON: ${messageOf(error)}.`,
    );
  }
}

/** Reads either form of a map: plain text, or a CodinGame test case. */
export function examineMapFile(text: string, size: Size): MapFile {
  if (!/^\s*(\[\s*)?\{\s*("|'|\}|\w+\s*:|\/\/)/.test(text)) return examineMap(text, size);
  const { title, testIn, ...purpose } = validate(schema, parseJson(text.trim()), 'the test case');
  const { map, problems } = examineMap(testIn, size);
  const english = typeof title === 'string' ? title : (title?.[ENGLISH] ?? Object.values(title ?? {})[0]);
  return { map: { ...map, ...(english && { title: english }) }, problems, purpose };
}

export function writeTestCase({ title = 'Untitled', ...map }: DungeonMap, purpose: Purpose): string {
  return `${JSON.stringify({ title: { [ENGLISH]: title }, testIn: writeMap(map), ...purpose }, null, 2)}\n`;
}
