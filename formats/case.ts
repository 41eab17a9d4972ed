import { InputError, onLine, TextError } from './errors.ts';
import { printable, quote, splitLines } from './text.ts';

const LISTS = ['expect', 'avoid', 'set'] as const;
const FIELDS = ['game', 'turn', 'players', 'player', 'unit', 'seed', 'skip', 'take'] as const;
const BOARD = 'board';
const INPUT = 'input';

/** A test case as it is written: lines of `key: value`, and then the board in the words of its game. */
export type CaseText = {
  notes: string[];
  board: string;
  /** Under another referee, all that the bot reads stands in place of the board. */
  input?: string;
  /** In a case that was read, the line of each `key: value`. */
  lines?: Map<string, number>;
} & Record<(typeof LISTS)[number], string[]> &
  Partial<Record<(typeof FIELDS)[number], string>>;

function isOneOf<Key extends string>(keys: readonly Key[], key: string): key is Key {
  return keys.includes(key as Key);
}

/** The board keeps its place in the text, so that a message about it counts lines as an editor does. */
export function readCaseText(text: string): CaseText {
  const written: CaseText = { notes: [], board: '', lines: new Map(), expect: [], avoid: [], set: [] };
  const lines = splitLines(text);
  for (const [index, line] of lines.map((one) => one.trim()).entries()) {
    const refuse = (cause: string): never => {
      throw new TextError('case', { line: index + 1 }, cause);
    };
    const [, note] = /^(?:#|\/\/)\s*(.*)$/.exec(line) ?? [];
    if (note) written.notes.push(note);
    if (note !== undefined || line === '') continue;
    const [, name = '', rest = ''] = /^([a-z]+)\s*:\s*(.*)$/i.exec(line) ?? [];
    const [key, value] = [name.toLowerCase(), rest.replace(/\s+/g, ' ')];
    if (key === INPUT)
      return {
        ...written,
        input: `${lines
          .slice(index + 1)
          .join('\n')
          .replace(/\n$/, '')}\n`,
      };
    if (key === BOARD)
      return { ...written, board: ['\n'.repeat(index) + rest, ...lines.slice(index + 1)].join('\n') };
    written.lines!.set(`${key}: ${value}`, index + 1);
    if (isOneOf(LISTS, key)) written[key].push(value);
    else if (!isOneOf(FIELDS, key))
      refuse(
        `${quote(line)} should start with # or with one of ${[...FIELDS, ...LISTS, BOARD, INPUT].join(':, ')}:.`,
      );
    else if (written[key] === undefined) written[key] = value;
    else refuse(`The case has a second "${key}:".`);
  }
  throw new InputError(`A case ends with the line "${BOARD}:" and the board, and this has none.`);
}

/** Reads one of a case's values, and tells its line if it is wrong. */
export function readValue<T>({ lines }: CaseText, key: string, value: string, read: (value: string) => T): T {
  const line = lines?.get(`${key}: ${value}`);
  return line ? onLine('case', line, () => read(value)) : read(value);
}

export function writeCaseText(written: CaseText): string {
  const oneLine = (text: string): string => printable(text).replace(/\s+/g, ' ');
  return [
    ...written.notes.map((note) => `# ${oneLine(note)}`),
    ...FIELDS.flatMap((key) => (written[key] === undefined ? [] : `${key}: ${written[key]}`)),
    ...LISTS.flatMap((key) => written[key].map((value) => `${key}: ${value}`)),
    written.input === undefined ? `${BOARD}:\n${written.board}\n` : `${INPUT}:\n${written.input}`,
  ].join('\n');
}

export function readCount(written: CaseText, key: (typeof FIELDS)[number], least = 0): number | undefined {
  const text = written[key];
  if (text === undefined) return undefined;
  return readValue(written, key, text, () => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InputError(`"${key}:" takes a whole number of ${least} or more, not ${quote(text)}.`);
  });
}
