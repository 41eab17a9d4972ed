import { getLocation, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError, TextError } from './errors.ts';
import { LIMITS } from './limits.ts';
import { quote, splitLines } from './text.ts';

export function jsonError(
  subject: string,
  place: { line: number; column: number },
  problem: string,
): TextError {
  const message = `${subject} is not valid JSON on line ${place.line}, column ${place.column}. ${problem}`;
  return new TextError('json', place, problem, message);
}

/** How much of an object or array has been passed, which may come in pieces. */
export interface Nesting {
  depth: number;
  values: number;
}

const BACKSLASH = 0x5c;

/** The last character of the string or comment that starts at `at`. Single quotes and comments are JSON5's. */
function skipText(text: string, at: number): number {
  if (text[at] === '/') {
    const closer = { '/': '\n', '*': '*/' }[text.charAt(at + 1)];
    const end = closer ? text.indexOf(closer, at + 2) : at;
    return end < 0 ? text.length : end + (closer?.length ?? 1) - 1;
  }
  const mark = text.charCodeAt(at++);
  while (at < text.length && text.charCodeAt(at) !== mark) at += text.charCodeAt(at) === BACKSLASH ? 2 : 1;
  return at;
}

/**
 * Where the JSON object or array at `start` ends, or undefined if the text runs out first.
 * A parser builds whatever it is given, so its size and depth are checked here first.
 */
export function endOfJson(
  text: string,
  start: number,
  seen: Nesting = { depth: 0, values: 0 },
): number | undefined {
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"' || character === "'" || character === '/') {
      at = skipText(text, at);
    } else if (character === '{' || character === '[') {
      if (++seen.depth > LIMITS.nesting)
        throw new InputError(`Its values nest deeper than ${LIMITS.nesting}.`);
      seen.values++;
    } else if (character === '}' || character === ']') {
      if (--seen.depth === 0) return at + 1;
    } else if (character === ',') {
      seen.values++;
    }
    if (seen.values > LIMITS.recordValues)
      throw new InputError(`It holds more than ${LIMITS.recordValues} values.`);
  }
  return undefined;
}

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: 'A comma is missing before this.',
  ColonExpected: 'A colon is missing before this.',
  PropertyNameExpected: 'A key in double quotes is missing here.',
  ValueExpected: 'A value is missing here.',
  InvalidCommentToken: 'Remove the comment.',
  UnexpectedEndOfString: 'This string does not end on its line. Close it, or write a line break as \\n.',
  InvalidEscapeCharacter: 'This string has an unknown escape. Write a backslash as \\\\.',
  InvalidCharacter: 'This string has a tab or another control character. Write a tab as \\t.',
};

/** Throws the place and cause of the first mistake. `JSON.parse` often names no place, and each engine has its own words. */
function throwMistake(text: string, start: number, subject: string): never {
  const refuse = (at: number, cause: string): never => {
    const lines = splitLines(`${text.slice(0, at)}.`);
    throw jsonError(subject, { line: lines.length, column: lines.at(-1)!.length }, cause);
  };
  const onError: Parameters<typeof visit>[1]['onError'] = (code, offset, length) => {
    const [at, name] = [start + offset, printParseErrorCode(code)];
    const [before, token] = [text.slice(0, at).trimEnd(), text.slice(at, at + length)];
    if (/^[\]}]/.test(token) && before.endsWith(',')) refuse(before.length - 1, 'Remove this last comma.');
    const [infinite] = /^(NaN|-?Infinity)\b/.exec(text.slice(at, at + 10)) ?? [];
    if (infinite) {
      const field = getLocation(text.slice(start), offset).path.join('.');
      refuse(at, `${quote(field)} is ${infinite}, but a number must be finite.`);
    }
    if (/^['“”‘’]/.test(token)) refuse(at, 'Use straight quotes (").');
    if (text.startsWith('{', start) && !/^[\]}]/.test(token) && !text.slice(at + length).trim())
      throw new InputError(`${subject} ends in the middle of its JSON. It may have been cut short.`);
    refuse(at, CAUSES[name] ?? `${token ? quote(token, 30) : 'The end'} does not belong here.`);
  };
  visit(text.slice(start), { onError }, { disallowComments: true });
  throw new InputError(`${subject} is not valid JSON.`);
}

function parseBetween(text: string, start: number, end: number | undefined, subject: string): unknown {
  try {
    return JSON.parse(text.slice(start, end));
  } catch {
    return throwMistake(text, start, subject);
  }
}

/** Parses a text that is JSON and nothing else. */
export function parseJson(text: string, subject: string): unknown {
  endOfJson(text, 0);
  return parseBetween(text, 0, undefined, subject);
}

/** Parses the first JSON object in a text, whatever stands around it. */
export function firstJsonObject(text: string, subject: string): unknown {
  const start = text.indexOf('{');
  if (start < 0) throw new InputError(`${subject} holds no JSON object.`);
  return parseBetween(text, start, endOfJson(text, start), subject);
}
