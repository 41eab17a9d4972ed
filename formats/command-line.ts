import { join, split } from 'shlex';
import { InputError } from './errors.ts';
import { quote } from './text.ts';

/** Splits a command line as a shell would, but expands nothing. On Windows, a backslash is part of a path. */
export function splitWords(line: string, backslashEscapes = true): string[] {
  try {
    return split(
      backslashEscapes
        ? line
        : line.replace(/('[^']*')|\\/g, (match, quoted?: string) => quoted ?? match + match),
    );
  } catch {
    throw new InputError(`The command ${quote(line, 200)} has a quote or backslash that is not closed.`);
  }
}

/** A command line that is safe to paste into a POSIX shell, whatever the words hold. */
export function joinWords(words: readonly string[]): string {
  return join(words);
}
