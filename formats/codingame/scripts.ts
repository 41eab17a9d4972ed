// The JavaScript files of a CodinGame game. They are read as text, and never run.

import JSON5 from 'json5';
import * as v from 'valibot';
import type { Toggle } from '../drawn/model.ts';
import { InputError } from '../errors.ts';
import { endOfJson, firstJsonObject, jsonError } from '../json.ts';
import { LIMITS } from '../limits.ts';
import { quote } from '../text.ts';
import { validate } from '../validate.ts';

/** Where the first brace outside a comment stands. */
function startOfObject(text: string): number {
  for (const { 0: found, index } of text.matchAll(/\/\/.*|\/\*[^]*?(?:\*\/|$)|\{/g))
    if (found === '{') return index;
  return -1;
}

/** The first object in a text, which may have comments, single quotes, bare keys and last commas. */
export function readObjectLiteral(text: string, subject: string): unknown {
  const start = startOfObject(text);
  if (start < 0) throw new InputError(`${subject} holds no JSON object.`);
  // Blanks keep the lines and columns of a mistake.
  const literal = text.slice(0, start).replace(/[^\r\n]/g, ' ') + text.slice(start, endOfJson(text, start));
  try {
    return firstJsonObject(literal, subject);
  } catch (error) {
    // JSON5 takes some thirty bytes of memory for each character.
    if (literal.length > LIMITS.json5Bytes) throw error;
    return parseJson5(literal, subject);
  }
}

function parseJson5(literal: string, subject: string): unknown {
  try {
    return JSON5.parse(literal);
  } catch (error) {
    const { lineNumber: line, columnNumber: column } = error as { lineNumber: number; columnNumber: number };
    const lines = literal.split('\n');
    // A line break that is at fault counts as column 0 of the next line.
    if (column === 0)
      throw jsonError(
        subject,
        { line: line - 1, column: lines[line - 2]!.length },
        'A string does not end on its line.',
      );
    const rest = lines[line - 1]!.slice(column - 1);
    if (!rest) throw new InputError(`${subject} ends in the middle of its JSON. It may have been cut short.`);
    const advice = /^[“”‘’]/.test(rest)
      ? 'Use straight quotes (").'
      : `${quote(rest, 30)} does not belong here.`;
    throw jsonError(subject, { line, column }, advice);
  }
}

/** What a game says about its viewer. */
export interface ViewConfig {
  title?: string;
  /** As written, such as `#ff1d5c`. */
  colors?: string[];
  toggles: Toggle[];
}

const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}')|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

function stringAfter(key: string, code: string): string | undefined {
  return new RegExp(`\\b${key}['"]?\\s{0,20}[:=]\\s{0,20}(['"\`])(.{0,200}?)\\1`).exec(code)?.[2];
}

/** Picks the values out of a `config.js`, which is never run. */
export function readConfigScript(script: string): ViewConfig {
  const code = script.replace(STRING_OR_COMMENT, '$1');
  const [, colors] = /\bplayerColors\s{0,20}=\s{0,20}\[([^\]]{0,2000})\]/.exec(code) ?? [];
  const toggles = code
    .split(/defineToggle\s{0,20}\(/)
    .slice(1)
    .flatMap((call) => {
      const name = stringAfter('toggle', call);
      const on = /\bdefault['"]?\s{0,20}:\s{0,20}(true|false)/.exec(call)?.[1] === 'true';
      return name === undefined ? [] : { name, title: stringAfter('title', call) ?? name, on };
    });
  return { title: stringAfter('gameName', code), colors: colors?.match(/#[\da-f]+/gi) ?? undefined, toggles };
}

const settingsSchema = v.object({
  title: v.nullish(v.string()),
  playerColors: v.nullish(v.array(v.string())),
  toggles: v.nullish(v.record(v.string(), v.boolean()), {}),
});

/** A `view.json` holds the same as plain data. */
export function readViewSettings(text: string): ViewConfig {
  const { title, playerColors, toggles } = validate(
    settingsSchema,
    readObjectLiteral(text, 'view.json'),
    'view.json',
  );
  return {
    title: title ?? undefined,
    colors: playerColors ?? undefined,
    toggles: Object.entries(toggles).map(([name, on]) => ({ name, title: name, on })),
  };
}
