import { decodeMulti } from '@msgpack/msgpack';
import { gunzipSync, gzipSync } from 'node:zlib';
import { writeReplay } from '../../formats/replay/write.ts';
import { played } from '../support/matches.ts';
import { sealed } from '../support/sealed.ts';

const MIB = 2 ** 20;
const [header] = decodeMulti(gunzipSync(writeReplay(await played({ rules: { turns: 1 } })))) as Iterable<{
  board: object;
}>;
const check = new Uint8Array(4);
const afterHeader = (bytes: Uint8Array) => Buffer.concat([sealed([header]), bytes]);
const turnWith = (runs: unknown[]) => [
  [
    [[], [], null, true],
    [[], [], null, true],
  ],
  runs,
  [],
  check,
];

/** Small files that stand for far more than fits in memory, each with what its refusal says. */
export const BOMBS: Record<string, [() => Uint8Array, RegExp]> = {
  'a gigabyte of gzipped zeros': [
    () => Buffer.concat(Array(32).fill(gzipSync(Buffer.alloc(32 * MIB)))),
    /unpacks to more than 64 MiB/,
  ],
  'an array of four billion items': [
    () => afterHeader(Buffer.from([0xdd, 0xff, 0xff, 0xff, 0xff])),
    /claims 4294967296 values/,
  ],
  'a string of four gigabytes': [
    () => afterHeader(Buffer.from([0xdb, 0xff, 0xff, 0xff, 0xff])),
    /claims 4294967295 bytes/,
  ],
  'arrays nested a million deep': [() => afterHeader(Buffer.alloc(MIB, 0x91)), /nest deeper than 32/],
  'a run of four billion events': [
    () => sealed([header, turnWith([[1, 0, 2 ** 32, 0]])]),
    /claims more than 50000 events/,
  ],
  'many full runs of events': [
    () => sealed([header, ...Array(50).fill(turnWith([[1, 0, 50_000, 0]]))]),
    /1000000 commands and events/,
  ],
  'a hundred thousand turns': [
    () => sealed([header, ...Array(100_000).fill(turnWith([]))]),
    /more than 10000 turns/,
  ],
  'a board a million cells wide': [
    () => sealed([{ ...header, board: { ...header.board, width: 1e6 } }]),
    /width .* from 1 to 100/,
  ],
  'a huge board for many turns': [
    () =>
      gzipSync(
        sealed([
          { ...header, board: { ...header.board, junk: 'x'.repeat(8 * MIB) } },
          ...Array(5000).fill(turnWith([])),
        ]),
      ),
    /too large to keep/,
  ],
  'JSON with ten million arrays': [
    () => gzipSync(`{"views":[${'[],'.repeat(1e7)}[]]}`),
    /more than 500000 values/,
  ],
  'JSON nested a million deep': [() => Buffer.from(`{"views":${'['.repeat(MIB)}`), /nest deeper than 32/],
};
