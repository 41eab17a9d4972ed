import fc from 'fast-check';
import { decodeMulti } from '@msgpack/msgpack';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { InputError } from '../../formats/errors.ts';
import { withResult } from '../../formats/replay/digest.ts';
import { readReplay, ReplayDecoder } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { plain, played } from '../support/matches.ts';
import { sealed } from '../support/sealed.ts';

const rarely = (usual: fc.Arbitrary<unknown>, odd: fc.Arbitrary<unknown>) =>
  fc.oneof({ arbitrary: usual, weight: 40 }, odd);
const text = rarely(fc.string({ unit: 'binary' }), fc.constantFrom('\ud800', 'x'.repeat(70) + '\udc00'));
const float = rarely(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constantFrom(NaN, Infinity));
const id = rarely(fc.nat(30), fc.constantFrom(-1, 0.5, 2 ** 53));
const coordinate = rarely(fc.nat(99), float);
const side = rarely(fc.integer({ min: 1, max: 100 }), fc.constantFrom(0, 16_000, 1e7));
const EVENTS = { say: { unit: 'unit', what: 'text' }, go: { unit: 'unit', way: ['UP', 'DOWN'], far: 'int' } };
const FLOATS = { drift: { by: 'float', to: 'unit-or-null' } };

const event = (floats: boolean) =>
  fc.oneof(
    fc.record({ type: fc.constant('say'), phase: fc.nat(2), unit: id, what: text }),
    fc.record({
      type: fc.constant('go'),
      phase: fc.nat(2),
      unit: id,
      way: fc.constantFrom('UP', 'DOWN'),
      far: fc.maxSafeInteger(),
    }),
    ...(floats
      ? [fc.record({ type: fc.constant('drift'), phase: fc.nat(2), by: float, to: fc.option(id) })]
      : []),
  );
const order = fc.record({
  unit: id,
  command: fc.oneof(fc.constantFrom('GO UP', 'GO DOWN', 'GO', 'SAY'), text),
});
const answer = fc.record(
  {
    orders: fc.uniqueArray(order, { maxLength: 3, selector: ({ unit }) => unit }),
    asked: fc.boolean(),
    stderr: fc.string(),
    micros: fc.nat(),
  },
  { requiredKeys: ['orders', 'asked'] },
);
const unit = fc.record(
  { id, player: fc.constant(null), x: coordinate, y: coordinate, hp: fc.integer() },
  { requiredKeys: ['id', 'player', 'x', 'y'] },
);

const replays = fc.tuple(fc.integer({ min: 1, max: 8 }), fc.boolean()).chain(([players, floats]) =>
  fc
    .record({
      board: fc.record({
        width: side,
        height: side,
        units: fc.array(unit, { maxLength: 2 }),
        extra: fc.jsonValue({ maxDepth: 2 }),
      }),
      turns: fc.array(
        fc.record({
          answers: fc.array(answer, { minLength: players, maxLength: players }),
          events: fc.array(event(floats), { maxLength: 4 }),
        }),
        { maxLength: 3 },
      ),
      score: float,
    })
    .map(({ board, turns, score }) => {
      const header = {
        game: 'any',
        revision: 1,
        rules: { turns: 9, firstAnswerMs: 1, answerMs: 1 },
        seed: null,
        chance: 'seeded',
        orderKnown: true,
        position: 0,
        board,
        players: Array.from({ length: players }, () => ({ name: 'bot' })),
        eventTypes: { ...EVENTS, ...(floats && FLOATS) },
        commands: ['GO UP'],
      };
      const verdict = {
        winner: null,
        outcome: 'over',
        scores: Array(players).fill(score),
        stats: Array(players).fill({}),
      };
      return withResult(
        header as never,
        turns.map((turn, index) => ({ turn: index + 1, ...turn })) as never,
        verdict,
      );
    }),
);

const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));

test('whatever can be written can be read, in pieces of any size, and the rest is refused in words', () => {
  const counts = { written: 0, refused: 0 };
  fc.assert(
    fc.property(replays, fc.integer({ min: 1, max: 300 }), (replay, step) => {
      let bytes: Uint8Array;
      try {
        bytes = writeReplay(replay);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        counts.refused++;
        return;
      }
      counts.written++;
      expect(asJson(readReplay(bytes))).toEqual(asJson(replay));
      const [decoder, unzipped] = [new ReplayDecoder(), gunzipSync(bytes)];
      for (let at = 0; at < unzipped.length; at += step) decoder.push(unzipped.subarray(at, at + step));
      expect(decoder.end()).toEqual(readReplay(bytes));
    }),
    { seed: 1, numRuns: 600 },
  );
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(30);
});

const match = plain(await played({ rules: { turns: 2 } }));
const withEvents = (count: number) => ({
  ...match,
  turns: [{ ...match.turns[0], events: Array(count).fill({ type: 'guard', phase: 0, unit: 1 }) }],
});
const withBoard = (extra: unknown) => ({
  ...match,
  header: { ...match.header, board: { ...match.header.board, extra } },
});

test.each([
  ['too many events in a turn', withEvents(50_001), /Turn 1 would make the replay too large.*50000 events/],
  ['too many values in a record', withBoard(Array(500_000).fill(0)), /header cannot be recorded.*500000/],
  ['values that nest too deep', withBoard(JSON.parse('['.repeat(40) + ']'.repeat(40))), /nest deeper/],
])('a replay with %s is not written', (_, replay, message) => {
  expect(() => writeReplay(replay)).toThrow(message);
});

test('a replay that requires more than this release has says so', () => {
  const [header] = decodeMulti(gunzipSync(writeReplay(match))) as Iterable<object>;
  expect(() =>
    readReplay(
      sealed(
        [{ requires: ['sound'], ...header, version: 2 }].map((fields) => ({ format: 'botreel', ...fields })),
      ),
    ),
  ).toThrow(/newer format \(it requires "sound"\)/);
});
