import { visit } from 'jsonc-parser';
import { InputError, TextError } from './errors.ts';
import { endOfJson, type Nesting, parseJson } from './json.ts';
import { KIB } from './limits.ts';
import { quote } from './text.ts';

/** Which of our two kinds of JSON lines a text is. One with a faulty start still counts, so that the fault gets named. */
export function kindOfLines(text: string): 'exported' | 'drawn' | undefined {
  const start = text.replace(/^[\s[]*/, '');
  // An indented object ends with the first line that has only its brace. Sorted keys put its type last.
  const indent = /^\s*\[\s*?([ \t]*)\{/.exec(text)?.[1] ?? '';
  const [first = ''] = start.split(/^\{[\r\n]/.test(start) ? `\n${indent}}` : /[\r\n]/, 1);
  const opening = start.slice(0, first.length + 4 * KIB);
  if (/^\{\s*"record"\s*:|"record"\s*:\s*"header"/.test(opening)) return 'exported';
  if (/"type"\s*:\s*"start"/.test(opening)) return 'drawn';
  const isCodinGame = /\b(views|frames|agents|outputs|errors|gameResult|success)["']?\s*:/.test(first);
  return first.startsWith('{') && /["']type["']\s*:/.test(first) && !isCodinGame ? 'drawn' : undefined;
}

/** A whole number that would lose digits, such as a 64-bit seed, is given as text. */
function parseExactly(json: string): unknown {
  const value = parseJson(json, 'It');
  if (!/[:,[]\s?-?\d{16}/.test(json)) return value;
  let [quoted, end] = ['', 0];
  visit(json, {
    onLiteralValue(literal, offset, length) {
      const digits = json.slice(offset, offset + length);
      if (Number.isSafeInteger(literal) || !/^-?\d+$/.test(digits)) return;
      quoted += `${json.slice(end, offset)}"${digits}"`;
      end = offset + length;
    },
  });
  return JSON.parse(quoted + json.slice(end));
}

/** Takes a text line by line. */
export interface JsonLinesReader {
  push(line: string): void;
  /** Refuses an object that is still open. */
  end(): void;
}

/**
 * Hands each object to `read` as soon as it is whole, and puts its line's number in front of what is wrong with it.
 * An object may be indented over many lines, and the objects may stand in a list.
 */
export function readJsonLines(read: (value: unknown) => void): JsonLinesReader {
  let lineNumber = 0;
  let open: (Nesting & { lines: string[]; line: number; column: number }) | undefined;

  function close(): void {
    read(parseExactly(open!.lines.join('\n')));
    open = undefined;
  }

  function take(line: string): void {
    // The object before this one lacks its end, which parsing it will tell.
    if (open && line.startsWith('{')) close();
    const separators = /[\s,[\]]*/y;
    for (let at: number | undefined = 0; at !== undefined;) {
      if (!open) {
        separators.lastIndex = at;
        at += separators.exec(line)![0].length;
        if (at === line.length) return;
        if (line[at] !== '{')
          throw new InputError(`each line must be one JSON object, but this is ${quote(line.trim(), 40)}.`);
        open = { depth: 0, values: 0, lines: [], line: lineNumber, column: at };
      }
      const end = endOfJson(line, at, open);
      open.lines.push(line.slice(at, end));
      if (end !== undefined) close();
      at = end;
    }
  }

  function withLineNumber(act: () => void): void {
    try {
      act();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { line: first = lineNumber, column: indent = 0 } = open ?? {};
      if (!(error instanceof TextError)) throw new TextError('referee', { line: first }, error.message);
      const [line, column] = [first + error.line - 1, error.column! + (error.line === 1 ? indent : 0)];
      const message = `Line ${line}: it is not valid JSON at column ${column}. ${error.problem}`;
      throw new TextError('json', { line, column }, error.problem, message);
    }
  }

  return {
    push(line) {
      lineNumber++;
      withLineNumber(() => take(line.trimEnd()));
    },
    end: () => withLineNumber(() => open && close()),
  };
}
