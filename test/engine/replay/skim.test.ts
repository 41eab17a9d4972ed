import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { skimReplay } from '../../../engine/node/skim-replay.ts';
import { reportOf } from '../../../engine/replay/report.ts';
import { readReplay } from '../../../formats/replay/read.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { played } from '../../support/matches.ts';
import { root } from '../../support/reference.ts';

const fixture = (name: string) => readFileSync(`${root}test/fixtures/format-1/${name}.reel`);

test.each(['clash', 'roguelike', 'clip'])('skimming %s gives the result that reading it does', (name) => {
  expect(reportOf(skimReplay(fixture(name))!)).toEqual(reportOf(readReplay(fixture(name))));
});

test('a number that looks like the end of a record does not end it', async () => {
  const replay = await played({ rules: { turns: 3 } });
  // msgpack writes the number 0xc404 as the bytes cd c4 04.
  replay.turns[1].answers[0].micros = 0xc404;
  expect(reportOf(skimReplay(writeReplay(replay))!)).toEqual(reportOf(replay));
});

test('a disqualification is left to the full reader', () => {
  expect(skimReplay(fixture('disqualified'))).toBeUndefined();
});

test('no changed byte and no cut passes for a sound replay', async () => {
  const bytes = gunzipSync(writeReplay(await played({ rules: { turns: 4 } })));
  expect(skimReplay(gzipSync(bytes))?.turns).toHaveLength(4);
  for (let at = 0; at < bytes.length; at++) {
    expect(skimReplay(gzipSync(bytes.with(at, bytes[at] ^ 1))), `byte ${at}`).toBeUndefined();
    expect(skimReplay(gzipSync(bytes.subarray(0, at))), `cut at ${at}`).toBeUndefined();
  }
});
