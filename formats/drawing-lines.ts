import { InputError } from './errors.ts';
import { LIMITS } from './limits.ts';
import { isCutMark, isMarkedLine } from './log-cuts.ts';
import { plural, quote, splitLines } from './text.ts';
import type { Point, Shape } from './replay/model.ts';

export const DRAWING_LIMITS = {
  /** These four are of one bot on one turn. */
  shapes: 2000,
  heat: 10_000,
  options: 5000,
  flags: 100,
  pathPoints: 1000,
  labelLength: 40,
  nameLength: 40,
  coordinate: LIMITS.worldSide,
} as const;

export const COLORS = new Map(
  Object.entries({
    red: '#ff5a52',
    orange: '#ff9432',
    yellow: '#ffdd4a',
    green: '#3ddc84',
    cyan: '#3ee0e8',
    blue: '#4d9dff',
    purple: '#b48cff',
    pink: '#ff8ad0',
    white: '#ffffff',
    gray: '#98a2b8',
    grey: '#98a2b8',
    black: '#000000',
  }),
);

/** The marks that are no shapes, and the cuts, which bear on them. */
const NON_SHAPE_LINES = /^(@(unit|value|option|flag|layer|board)\b.*|\[\d+ characters left out\])$/gm;

export const USAGE = {
  unit: '@unit [N]',
  cell: '@cell X Y [COLOR]',
  label: '@label X Y [COLOR] TEXT',
  arrow: '@arrow X Y X Y [COLOR]',
  path: '@path X Y X Y… [COLOR]',
  circle: '@circle X Y RADIUS [COLOR]',
  heat: '@heat X Y NUMBER',
  layer: '@layer [NAME]',
  board: '@board WIDTH HEIGHT [X Y W H]',
  value: '@value NAME NUMBER',
  option: '@option SCORE COMMAND',
  flag: '@flag TEXT',
};

export type { Shape };

/** What a bot can draw: all that a note can, and more. */
export type BotShape =
  | Shape
  | { kind: 'path'; at: Point; through: Point[]; color?: string }
  | { kind: 'circle'; at: Point; radius: number; color?: string }
  | { kind: 'heat'; at: Point; value: number };

/** A bot's own grid, and the part of a drawn replay's stage where it lies. */
export interface BotBoard {
  width: number;
  height: number;
  area?: Point & { width: number; height: number };
}

export type Mark =
  | BotShape
  | { kind: 'unit' }
  | { kind: 'layer'; name: string }
  | ({ kind: 'board' } & BotBoard)
  | { kind: 'value'; name: string; value: number }
  | { kind: 'option'; score: number; command: string }
  | { kind: 'flag'; text: string };

/** A line of a bot's stderr. */
export interface LogLine {
  text: string;
  /** The place in the turn's input of the unit that the line is about, and that its coordinates start from. */
  place: number | null;
  mark?: Mark;
  /** Of a shape, if it lies on a named one. */
  layer?: string;
  /** Why a marked line was not understood. */
  problem?: string;
}

export function readNumber(word: string, limit = Number.MAX_VALUE): number {
  const number = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(word) ? Number(word) : NaN;
  if (Math.abs(number) <= limit) return number;
  if (word === '') throw new InputError('A number is missing.');
  const range = Number.isFinite(number) ? ` from -${limit} to ${limit}` : '';
  throw new InputError(`${quote(word, 20)} is not a number${range}.`);
}

function readPoint([x = '', y = '']: string[]): Point {
  return { x: readNumber(x, DRAWING_LIMITS.coordinate), y: readNumber(y, DRAWING_LIMITS.coordinate) };
}

function colorOf(word: string): string | undefined {
  return /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(word) ? word : COLORS.get(word.toLowerCase());
}

function readColor(words: string[]): string | undefined {
  const text = words.join(' ');
  const color = colorOf(text);
  if (color || text === '') return color;
  throw new InputError(`${quote(text, 20)} is not a colour, such as red or #ff8800.`);
}

function readLabel(words: string[]): Shape {
  const at = readPoint(words);
  const color = words.length > 3 ? colorOf(words[2]!) : undefined;
  const text = readText(words.slice(color ? 3 : 2), 'text');
  const { labelLength } = DRAWING_LIMITS;
  return {
    kind: 'label',
    at,
    color,
    text: text.length > labelLength ? `${text.slice(0, labelLength)}…` : text,
  };
}

function readName(words: string[]): string {
  const name = words.join(' ');
  if (name.length <= DRAWING_LIMITS.nameLength) return name;
  throw new InputError(`A name has at most ${DRAWING_LIMITS.nameLength} characters.`);
}

function readValue(words: string[]): Mark {
  const name = readName(words.slice(0, -1));
  if (name === '') throw new InputError('It needs a name and a number.');
  return { kind: 'value', name, value: readNumber(words.at(-1)!) };
}

function readLength(word = ''): number {
  const length = readNumber(word, DRAWING_LIMITS.coordinate);
  if (length > 0) return length;
  throw new InputError(`${quote(word, 20)} is not above 0.`);
}

function readPath(words: string[]): Mark {
  const color = colorOf(words.at(-1) ?? '');
  const numbers = color ? words.slice(0, -1) : words;
  const length = Math.max(1, Math.ceil(numbers.length / 2));
  if (length > DRAWING_LIMITS.pathPoints)
    throw new InputError(`A path has at most ${DRAWING_LIMITS.pathPoints} points.`);
  // A last word that has no partner was meant as a colour, unless it is a number.
  if (numbers.length % 2 === 1 && /^[a-z#]/i.test(numbers.at(-1)!)) readColor(numbers.slice(-1));
  const [at, ...through] = Array.from({ length }, (_, index) =>
    readPoint(numbers.slice(2 * index, 2 * index + 2)),
  );
  return { kind: 'path', at: at!, through, color };
}

function readBoard([across = '', down = '', ...area]: string[]): Mark {
  const [width, height] = [readLength(across), readLength(down)];
  if (area.length === 0) return { kind: 'board', width, height };
  const [wide, high] = [readLength(area[2]), readLength(area.slice(3).join(' '))];
  return { kind: 'board', width, height, area: { ...readPoint(area), width: wide, height: high } };
}

function readText(words: string[], what: string): string {
  if (words.length === 0) throw new InputError(`The ${what} is missing.`);
  return words.join(' ');
}

/** Each takes the words after its `@` word, and throws an `InputError`. */
export const SHAPE_READERS: Record<Shape['kind'], (words: string[]) => Shape> = {
  cell: (words) => ({ kind: 'cell', at: readPoint(words), color: readColor(words.slice(2)) }),
  label: readLabel,
  arrow: (words) => ({
    kind: 'arrow',
    at: readPoint(words),
    to: readPoint(words.slice(2)),
    color: readColor(words.slice(4)),
  }),
};

const READERS: Record<Exclude<Mark['kind'], 'unit'>, (words: string[]) => Mark> = {
  ...SHAPE_READERS,
  path: readPath,
  circle: (words) => ({
    kind: 'circle',
    at: readPoint(words),
    radius: readLength(words[2]),
    color: readColor(words.slice(3)),
  }),
  heat: (words) => ({ kind: 'heat', at: readPoint(words), value: readNumber(words.slice(2).join(' ')) }),
  layer: (words) => ({ kind: 'layer', name: readName(words) }),
  board: readBoard,
  value: readValue,
  option: ([score = '', ...words]) => ({
    kind: 'option',
    score: readNumber(score),
    command: readText(words, 'command'),
  }),
  flag: (words) => ({ kind: 'flag', text: readText(words, 'text') }),
};

/** What has a limit on each turn, by its name there and in words. */
const COUNTED = { shapes: 'shapes', heat: 'cells of heat', options: 'options', flags: 'flags' };

function countedAs(mark: Mark): keyof typeof COUNTED | undefined {
  if (mark.kind === 'heat') return 'heat';
  if (mark.kind === 'option' || mark.kind === 'flag') return `${mark.kind}s`;
  return 'at' in mark ? 'shapes' : undefined;
}

/** Where the replay knows no units, any number will do. */
function readPlace(text: string, unitCount: number): number | null {
  if (text === '') return null;
  if (/^\d{1,9}$/.test(text) && Number(text) < (unitCount || Infinity)) return Number(text);
  const count =
    unitCount > 0 ? `The input has ${plural(unitCount, 'unit')}, and N counts them` : 'N counts the units';
  throw new InputError(`${count} from 0.`);
}

function findMisfit(mark: Mark, place: number | null, unitCount: number): string | undefined {
  if (mark.kind === 'board' && unitCount > 0)
    return "Only another referee's match needs it. This game has its own board.";
  if ('at' in mark && place !== null && unitCount === 0)
    return 'This replay does not know where units are. Write @unit first, and count from the top left cell.';
  return undefined;
}

function readLines(lines: readonly string[], stderr: string, unitCount: number): LogLine[] {
  let place: number | null = null;
  let layer: string | undefined;
  // While it is not known which unit the lines are about, those that depend on one are left out.
  let lost = false;
  const namesUnits = /^@unit\b/m.test(stderr);
  const counts = { shapes: 0, heat: 0, options: 0, flags: 0 };
  const readMark = (kind: Mark['kind'], words: string[]): Mark => {
    if (kind !== 'unit') return READERS[kind](words);
    // Should the number be wrong, what follows must not be drawn around the unit before it.
    [place, lost] = [null, true];
    place = readPlace(words.join(' '), unitCount);
    lost = false;
    return { kind };
  };
  const accept = (text: string, mark: Mark): LogLine => {
    if (mark.kind === 'layer') layer = mark.name || undefined;
    if (lost && !['flag', 'layer', 'board'].includes(mark.kind)) return { text, place };
    const problem = findMisfit(mark, place, unitCount);
    if (problem) return { text, place, problem };
    const counted = countedAs(mark);
    const surplus = counted ? ++counts[counted] - DRAWING_LIMITS[counted] : 0;
    if (surplus <= 0) return layer && 'at' in mark ? { text, place, mark, layer } : { text, place, mark };
    if (surplus > 1) return { text, place };
    return {
      text,
      place,
      problem: `Only ${DRAWING_LIMITS[counted!]} ${COUNTED[counted!]} are shown on one turn.`,
    };
  };
  return lines.map((text) => {
    // What was left out may have named another unit.
    if (isCutMark(text) && (namesUnits || stderr.startsWith(text))) [place, lost] = [null, true];
    if (!isMarkedLine(text)) return { text, place };
    const [word = '', ...words] = text.slice(1).trim().split(/\s+/);
    if (!Object.hasOwn(USAGE, word)) {
      return {
        text,
        place,
        problem: `There is no such mark. Choose from @${Object.keys(USAGE).join(', @')}.`,
      };
    }
    const kind = word as keyof typeof USAGE;
    try {
      return accept(text, readMark(kind, words));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { text, place, problem: `${error.message} Write ${USAGE[kind]}.` };
    }
  });
}

/** Reads one turn of a bot's stderr. It never throws: a marked line that is wrong gets a `problem`. */
export function readLog(stderr: string, unitCount: number): LogLine[] {
  return readLines(splitLines(stderr), stderr, unitCount);
}

/** Only the marks that are no shapes. They are the few that are wanted from a whole match at once. */
export function readNonShapes(stderr: string, unitCount: number): LogLine[] {
  return readLines(stderr.match(NON_SHAPE_LINES) ?? [], stderr, unitCount).filter(({ mark }) => mark);
}
