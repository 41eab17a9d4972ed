import * as v from 'valibot';
import { InputError, TextError } from '../errors.ts';
import { firstJsonObject } from '../json.ts';
import { splitLines } from '../text.ts';
import { validate } from '../validate.ts';
import { type DungeonMap, examineMap, refuseProblems, type Size, writeMap } from './map.ts';

/** CodinGame keys a text by its language. */
const ENGLISH = '2';

const flag = v.pipe(
  v.custom<boolean | string>((value) => /^(true|false)$/i.test(String(value)), 'must be true or false'),
  v.transform((value) => String(value).toLowerCase() === 'true'),
);

const schema = v.object({
  title: v.nullish(v.union([v.string(), v.record(v.string(), v.nullable(v.string()))])),
  testIn: v.string(),
  isTest: v.optional(flag, true),
  isValidator: v.optional(flag, false),
});

export interface Purpose {
  isTest: boolean;
  isValidator: boolean;
}

export interface MapFile extends ReturnType<typeof examineMap> {
  /** Set when the text was a CodinGame test case. Problems then count the lines of its `testIn`. */
  purpose?: Purpose;
}

const YAML_KEY = /^[ \t-]*["']?testIn["']?[ \t]*:/;

/** Reads either form of a map: plain text, or a CodinGame test case. */
export function examineMapFile(text: string, size: Size): MapFile {
  const yamlLine = /^\s*[[{]/.test(text) ? -1 : splitLines(text).findIndex((line) => YAML_KEY.test(line));
  if (yamlLine >= 0 && !/\{\s*"/.test(text)) {
    const [line, advice] = [yamlLine + 1, 'Save it as JSON, or save the map alone as text.'];
    throw new TextError(
      'map',
      { line },
      advice,
      `This is a test case in YAML, with testIn on line ${line}. ${advice}`,
    );
  }
  if (!/^\s*\{/.test(text) && !text.includes('"testIn"')) return examineMap(text, size);
  if (text.split('"testIn"').length > 2)
    throw new InputError('It holds several test cases. Give each a file of its own.');
  const { title, testIn, ...purpose } = validate(
    schema,
    firstJsonObject(text, 'The test case'),
    'the test case',
  );
  const { map, problems } = examineMap(testIn, size);
  const english = typeof title === 'string' ? title : (title?.[ENGLISH] ?? Object.values(title ?? {})[0]);
  return { map: { ...map, ...(english && { title: english }) }, problems, purpose };
}

/** Reads either form of a map, or throws its first problem. */
export function readMap(text: string, size: Size): DungeonMap {
  const { map, problems } = examineMapFile(text, size);
  refuseProblems(problems);
  return map;
}

export function writeTestCase(
  { title = 'Untitled', ...map }: DungeonMap,
  purpose: Purpose = { isTest: true, isValidator: false },
): string {
  return `${JSON.stringify({ title: { [ENGLISH]: title }, testIn: writeMap(map), ...purpose }, null, 2)}\n`;
}
