import type { Random } from '../../engine/game/random.ts';

const ODD_VALUES = [
  null,
  true,
  0,
  1,
  2,
  -1,
  7,
  99,
  1e9,
  -1e9,
  2 ** 53,
  0.5,
  NaN,
  '',
  'x',
  '__proto__',
  'constructor',
  'UP',
  [],
  [[]],
  [1, 2],
  {},
  { a: 1 },
];
const ODD_TEXTS = [
  '',
  ' ',
  '\n',
  '\r',
  '\t',
  '\0',
  ';',
  ',',
  '"',
  "'",
  '\\',
  '-',
  '0',
  '7',
  '99999999999999999999',
  '1e9',
  '-1',
  '{',
  '[',
  '//',
  '=',
  '.',
  'é',
  '😀',
  '\ud800',
  '__proto__',
  'A',
  '#',
];

/** A copy in which one value, somewhere inside, is replaced, removed, repeated or nudged. */
export function mutateValue(value, random: Random, changeText = mutateText) {
  const keys = typeof value === 'object' && value && !ArrayBuffer.isView(value) ? Object.keys(value) : [];
  if (keys.length === 0 || random.below(12) === 0) {
    if (typeof value === 'number' && random.below(2)) return value + random.pick([-2, -1, 1, 2]);
    return typeof value === 'string' && random.below(4) ? changeText(value, random) : random.pick(ODD_VALUES);
  }
  const key = random.pick(keys);
  const copies = random.pick([0, 2, 1, 1, 1, 1, 1, 1, 1, 1]);
  const changed =
    copies === 1 ? [mutateValue(value[key], random, changeText)] : Array(copies).fill(value[key]);
  if (Array.isArray(value)) return value.toSpliced(Number(key), 1, ...changed);
  return Object.fromEntries(
    Object.entries(value).flatMap((entry) =>
      entry[0] === key ? changed.map((item) => [key, item]) : [entry],
    ),
  );
}

export function mutateText(text: string, random: Random) {
  for (let edits = 1 + random.below(3); edits > 0; edits--) {
    const at = random.below(text.length + 1);
    const from = random.below(text.length + 1);
    const inserted = random.below(4) ? random.pick(ODD_TEXTS) : text.slice(from, from + random.below(60));
    text = text.slice(0, at) + inserted + text.slice(at + random.pick([0, 0, 1, 1, 2, 30]));
  }
  return text;
}

export function mutateBytes(bytes: Uint8Array, random: Random) {
  const copy = Buffer.from(random.below(5) ? bytes : bytes.subarray(0, 1 + random.below(bytes.length)));
  for (let edits = 1 + random.below(3); edits > 0; edits--)
    copy[random.below(copy.length)] = random.below(256);
  return copy;
}
