import * as v from 'valibot';
import { firstJsonObject } from '../json.ts';
import { validate } from '../validate.ts';

/** One state of an entity: `id time`, and then keys, each with its value and perhaps the mark of a curve. */
export interface Update {
  entity: number;
  at: number;
  values: { key: string; value: string; mark?: string }[];
}

/** What one frame tells the SDK's entity module. */
export interface Commands {
  /** The type letter of each new entity. */
  created: string[];
  updates: Update[];
  /** For each sheet: its name, image, width, height, row, column, count and cells in a row. */
  sheets: string[][];
  /** The times at which every entity has a state. */
  commits: number[];
}

/** Where the token at `start` ends. A quote keeps separators from ending it. */
function endOfToken(text: string, start: number, separators: string): number {
  let isQuoted = text[start] === "'";
  let at = start + Number(isQuoted);
  for (; at < text.length && (isQuoted || !separators.includes(text[at]!)); at++) {
    if (text[at] === "'" && text[at - 1] !== '\\') isQuoted = false;
  }
  return at;
}

function unquoted(token: string): string {
  return token.includes("'") ? token.replace(/^'(.*)'$/s, '$1').replaceAll("\\'", "'") : token;
}

type Item = [letter: string, tokens: string[]];

/** Each line is a letter, and then items. */
function* itemsOfText(text: string): Generator<Item, void> {
  for (let at = 0; at < text.length;) {
    const letter = text[at++]!;
    let tokens: string[] = [];
    for (let separator: string | undefined = letter; separator && separator !== '\n';) {
      const end = endOfToken(text, at, ' ;\n');
      tokens.push(unquoted(text.slice(at, end)));
      [separator, at] = [text[end], end + 1];
      if (separator === ' ') continue;
      yield [letter, tokens];
      tokens = [];
    }
  }
}

function* itemsOfList(list: readonly string[]): Generator<Item, void> {
  for (const text of list) {
    const tokens: string[] = [];
    for (let at = 2, end = 0; at <= text.length; at = end + 1) {
      end = endOfToken(text, at, ' ');
      tokens.push(unquoted(text.slice(at, end)));
    }
    yield [text.charAt(0), tokens];
  }
}

function readUpdate(tokens: readonly string[]): Update {
  const values: Update['values'] = [];
  for (let at = 2; at < tokens.length; at++) {
    const token = tokens[at]!;
    if (/^[a-z]/i.test(token)) values.push({ key: token, value: tokens[++at] ?? '' });
    else if (token && values.length > 0) values.at(-1)!.mark = token;
  }
  return { entity: Number(tokens[0]), at: Number.parseFloat(tokens[1] ?? ''), values };
}

/** Reads either encoding: one text, or the older list with a command in each element. */
export function readCommands(encoded: string | readonly string[]): Commands {
  const commands: Commands = { created: [], updates: [], sheets: [], commits: [] };
  for (const [letter, tokens] of typeof encoded === 'string' ? itemsOfText(encoded) : itemsOfList(encoded)) {
    // A sheet's name may be empty.
    if (letter === 'L' && tokens.length > 1) commands.sheets.push(tokens);
    if (!tokens[0]) continue;
    if (letter === 'C') commands.created.push(tokens[0]);
    else if (letter === 'U') commands.updates.push(readUpdate(tokens));
    else if (letter === 'W') for (const time of tokens) commands.commits.push(Number.parseFloat(time));
  }
  return commands;
}

/** What the SDK's own modules make of one key frame. */
export interface KeyFrame extends Commands {
  /** Only the first frame has it. */
  world?: { width: number; height: number };
  duration?: number;
  /** True in the older encoding, whose defaults differ. */
  isList: boolean;
  tooltips: [entity: number, text: string][];
  toggles: { entity: number; name: string; on: boolean }[];
  endScreen?: { scores: number[]; labels: (string | null)[] };
  /** The keys of the game's own modules. */
  modules: string[];
  /** What each module is given for this frame, and with the first for the whole match. */
  data: Record<string, unknown>;
  global: Record<string, unknown>;
}

export const STOCK_KEYS = ['duration', 'entitymodule', 'tooltips', 'toggles', 'endScreen', 'viewport'];

const side = v.pipe(v.number(), v.minValue(1e-3));
const globalSchema = v.object({ entitymodule: v.object({ width: side, height: side }) });
const frameSchema = v.looseObject({
  duration: v.nullish(v.number()),
  entitymodule: v.nullish(v.union([v.string(), v.array(v.string())]), ''),
});
const endScreenSchema = v.looseTuple([v.array(v.pipe(v.number(), v.finite()))]);
const registrationSchema = v.object({ name: v.string(), state: v.boolean() });

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

/** Games with tooltip code of their own put objects here, of which the plain fields still tell something. */
function tooltipText(value: unknown): string {
  if (typeof value === 'string') return value === '0' ? '' : value;
  return entriesOf(value)
    .flatMap(([key, field]) => (typeof field === 'object' ? [] : `${key}: ${field as string}`))
    .join('\n');
}

function readToggles(given: unknown): KeyFrame['toggles'] {
  if (Array.isArray(given)) {
    return entriesOf(given[0]).flatMap(([entity, value]) =>
      v.is(registrationSchema, value) ? { entity: Number(entity), name: value.name, on: value.state } : [],
    );
  }
  return entriesOf(given).flatMap(([name, list]) =>
    Array.from(typeof list === 'string' ? list.matchAll(/(\d{1,9})([+-])/g) : [], ([, entity, sign]) => ({
      entity: Number(entity),
      name,
      on: sign === '+',
    })),
  );
}

function readEndScreen(given: unknown): KeyFrame['endScreen'] {
  if (!v.is(endScreenSchema, given)) return undefined;
  const [scores, , labels] = given as [number[], unknown, unknown];
  return { scores, labels: entriesOf(labels).map(([, label]) => (typeof label === 'string' ? label : null)) };
}

/** Undefined for the frames between key frames, which draw nothing. */
export function readKeyFrame(view: string): KeyFrame | undefined {
  if (view.startsWith('INTERMEDIATE_FRAME') || !view.includes('{')) return undefined;
  const json = firstJsonObject(view, 'A frame') as { global?: unknown; frame?: unknown };
  const isFirst = 'global' in json || (typeof json.frame === 'object' && Object.keys(json).length === 1);
  const frame = validate(frameSchema, isFirst ? (json.frame ?? {}) : json, 'a frame');
  const keys = [...Object.keys(frame), ...entriesOf(json.global).map(([key]) => key)];
  return {
    ...readCommands(frame.entitymodule),
    world: v.is(globalSchema, json.global) ? json.global.entitymodule : undefined,
    duration: frame.duration ?? undefined,
    isList: Array.isArray(frame.entitymodule),
    tooltips: entriesOf(Array.isArray(frame.tooltips) && frame.tooltips[0]).map(([entity, value]) => [
      Number(entity),
      tooltipText(value),
    ]),
    toggles: readToggles(frame.toggles),
    endScreen: readEndScreen(frame.endScreen),
    data: frame,
    global: Object.fromEntries(entriesOf(json.global)),
    modules: keys.filter((key) => !STOCK_KEYS.includes(key)),
  };
}

/** A view's `L` commands. Few views have any, so the others are not parsed. */
export function readSheets(view: string): string[][] {
  return (/("|\\n)L/.test(view) && readKeyFrame(view)?.sheets) || [];
}
