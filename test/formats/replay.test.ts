import fc from 'fast-check';
import { decodeMulti, encode } from '@msgpack/msgpack';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ReplayError } from '../../formats/errors.ts';
import { withoutAnnex } from '../../formats/replay/annex.ts';
import { digestOf } from '../../formats/replay/digest.ts';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { plain, played, scriptedBot } from '../support/matches.ts';
import { sealed } from '../support/sealed.ts';

const replay = plain(await played({ rules: { turns: 20 } }));
const zipped = Buffer.from(writeReplay(replay));
const unzipped = gunzipSync(zipped);

function problemWith(bytes: Uint8Array) {
  try {
    return readReplay(bytes);
  } catch (error) {
    if (error instanceof ReplayError) return error;
    throw error;
  }
}

test('writing and then reading is the identity', async () => {
  const line = fc.tuple(
    fc.constantFrom('GUARD', 'move up', 'MOVE LEFT', 'Attack DOWN', 'SELFDESTRUCTION'),
    fc.option(fc.string({ unit: 'grapheme' })),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
      fc.array(line, { minLength: 1 }),
      fc.nat(40),
      async (seed, lines, failAt) => {
        let said = 0;
        const next = () => lines[said++ % lines.length].filter((part) => part !== null).join(' ');
        const bot = scriptedBot(({ lineCount, turn }) =>
          turn === failAt ? ['oops'] : Array.from({ length: lineCount }, next),
        );
        const match = plain(
          await played({
            seed,
            bots: [bot, 'random'],
            rules: { turns: 25, width: 6, height: 5 },
            timings: true,
          }),
        );
        expect(readReplay(writeReplay(match))).toStrictEqual(match);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

test('any msgpack library reads a header, a record for each turn and the result', () => {
  const records = [...decodeMulti(unzipped)];
  expect(records).toHaveLength(22);
  expect(records[0]).toMatchObject({
    format: 'botreel',
    version: 2,
    game: 'clash',
    revision: 1,
    rules: { turns: 20 },
  });
  expect(records[21]).toMatchObject({ digest: replay.result.digest });
  expect(readReplay(sealed(records))).toEqual(replay);
});

test('readers skip fields that they do not know', () => {
  const records = [...decodeMulti(unzipped)].map((record) => {
    if (Array.isArray(record)) return record.toSpliced(-1, 0, 'later');
    const { check, ...fields } = record as { check: Uint8Array };
    return { ...fields, later: [1], check };
  });
  expect(readReplay(sealed(records))).toEqual(replay);
});

test('a newer format says so', () => {
  expect(problemWith(encode({ format: 'botreel', version: 3 }))).toMatchObject({
    problem: 'newer-format',
    message: expect.stringMatching(/newer format/),
  });
});

test.each([
  ['gzipped', zipped],
  ['unzipped', unzipped],
])('a %s file that is cut short opens up to its last whole turn', (_, bytes) => {
  let reached = -1;
  for (let length = 0; length < bytes.length - 9; length += 7) {
    const read = problemWith(bytes.subarray(0, length));
    const turns = read instanceof ReplayError ? -1 : read.turns.length;
    if (turns >= 0)
      expect(read).toEqual({ header: replay.header, turns: replay.turns.slice(0, turns), result: null });
    expect(turns).toBeGreaterThanOrEqual(reached);
    reached = turns;
  }
  expect(reached).toBe(20);
});

test('a changed byte anywhere in the records is reported', () => {
  for (let at = 0; at < unzipped.length; at += 2) {
    expect(problemWith(unzipped.with(at, unzipped[at] ^ (1 << (at % 7)))), `byte ${at}`).toBeInstanceOf(
      ReplayError,
    );
  }
});

test('a changed byte in the gzip stream is reported, or changes nothing', () => {
  for (let at = 0; at < zipped.length; at += 2) {
    const read = problemWith(zipped.with(at, zipped[at] ^ (1 << (at % 7))));
    if (!(read instanceof ReplayError))
      expect(read.turns, `byte ${at}`).toEqual(replay.turns.slice(0, read.turns.length));
  }
});

test('a missing or repeated turn is damage at that turn', () => {
  const records = [...decodeMulti(unzipped)].map((record) => encode(record));
  expect(problemWith(Buffer.concat(records.toSpliced(7, 1)))).toMatchObject({ problem: 'damaged', turn: 7 });
  expect(problemWith(gzipSync(Buffer.concat(records.toSpliced(7, 0, records[6]))))).toMatchObject({
    problem: 'damaged',
    turn: 7,
  });
});

test('the digest covers what happened, and not the annex, names or seed', async () => {
  const chatty = scriptedBot(({ lineCount }) => Array(lineCount).fill('guard my secret'));
  const match = await played({ bots: [chatty, 'hunter'], timings: true });
  const stripped = withoutAnnex(match);
  expect(gunzipSync(writeReplay(stripped)).includes('secret')).toBe(false);
  expect(digestOf({ ...stripped, header: { ...stripped.header, seed: '9', title: 'x' } })).toBe(
    match.result?.digest,
  );
  expect((await played({ bots: ['guard', 'hunter'] })).result?.digest).toBe(match.result?.digest);
  expect((await played({ bots: ['guard', 'hunter'], rules: { answerMs: 51 } })).result?.digest).not.toBe(
    match.result?.digest,
  );
});

test.each([0, 4, 42])('author against author takes under 10 kB with seed %i', async (seed) => {
  expect(writeReplay(await played({ bots: ['author', 'author'], seed, timings: true })).length).toBeLessThan(
    10_000,
  );
});
