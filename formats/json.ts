import { InputError } from './errors.ts';
import { LIMITS } from './limits.ts';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/**
 * Where the JSON object or array at `start` ends, or null if the text runs out first.
 * A parser builds whatever it is given, so its size and depth are checked here first.
 */
function endOfJson(text: string, start: number): number | null {
  let depth = 0;
  let values = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE;)
        at += text.charCodeAt(at) === BACKSLASH ? 2 : 1;
    } else if (character === '{' || character === '[') {
      if (++depth > LIMITS.nesting) throw new InputError(`Its values nest deeper than ${LIMITS.nesting}.`);
      values++;
    } else if (character === '}' || character === ']') {
      if (--depth === 0) return at + 1;
    } else if (character === ',') {
      values++;
    }
    if (values > LIMITS.recordValues)
      throw new InputError(`It holds more than ${LIMITS.recordValues} values.`);
  }
  return null;
}

/** Parses the first JSON object in a text, whatever stands around it. */
export function firstJsonObject(text: string, subject: string): unknown {
  const start = text.indexOf('{');
  const end = start < 0 ? null : endOfJson(text, start);
  if (end === null)
    throw new InputError(`${subject} ends in the middle of its JSON. It may have been cut short.`);
  try {
    return JSON.parse(text.slice(start, end));
  } catch {
    throw new InputError(`${subject} is not valid JSON.`);
  }
}
