import { expect, test } from 'vitest';
import { Random } from '../../engine/game/random.ts';
import { InputError } from '../../formats/errors.ts';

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
function mutateValue(value, random: Random, changeText = mutateText) {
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

/** A copy in which one of the items is changed. */
function mutateOne(list, random: Random) {
  const index = random.below(list.length);
  return list.with(index, mutateValue(list[index], random));
}

function mutateText(text: string, random: Random) {
  for (let edits = 1 + random.below(3); edits > 0; edits--) {
    const at = random.below(text.length + 1);
    const from = random.below(text.length + 1);
    const inserted = random.below(4) ? random.pick(ODD_TEXTS) : text.slice(from, from + random.below(60));
    text = text.slice(0, at) + inserted + text.slice(at + random.pick([0, 0, 1, 1, 2, 30]));
  }
  return text;
}

function mutateBytes(bytes: Uint8Array, random: Random) {
  const copy = Buffer.from(random.below(5) ? bytes : bytes.subarray(0, 1 + random.below(bytes.length)));
  for (let edits = 1 + random.below(3); edits > 0; edits--)
    copy[random.below(copy.length)] = random.below(256);
  return copy;
}

/** For a longer hunt: FUZZ_RUNS=20000 FUZZ_SEED=2 npx vitest run test/fuzz */
const RUNS = Number(process.env.FUZZ_RUNS ?? 250);
const SEED = BigInt(process.env.FUZZ_SEED ?? 1);

const INTACT_RUNS = 12;

const DAMAGE = { mutateValue, mutateOne, mutateText, mutateBytes };
const same = (input) => input;
const NO_DAMAGE: typeof DAMAGE = { mutateValue: same, mutateOne: same, mutateText: same, mutateBytes: same };

/** `attempt` damages a valid input with the functions that it is given. Where they do nothing, it must be accepted. */
export function fuzz(name: string, attempt: (random: Random, damage: typeof DAMAGE) => unknown) {
  test(name, { timeout: 60_000 + 200 * RUNS }, async () => {
    const randomFor = (run: number) => new Random((SEED << 32n) + BigInt(run));
    for (let run = 0; run < INTACT_RUNS; run++) await attempt(randomFor(run), NO_DAMAGE);
    let refused = 0;
    for (let run = 0; run < RUNS; run++) {
      try {
        await attempt(randomFor(run), DAMAGE);
      } catch (error) {
        if (!(error instanceof InputError))
          throw new Error(`Run ${run} of seed ${SEED} crashed`, { cause: error });
        expect(error.message).toMatch(/\w+ .*[.?]$/s);
        refused++;
      }
    }
    expect(refused, 'some of the inputs should be bad ones').toBeGreaterThan(0);
  });
}
