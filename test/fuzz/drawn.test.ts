// Whatever the input, a drawn replay is refused with an InputError, or can be saved, told and painted.
import { decodeMulti } from '@msgpack/msgpack';
import { gunzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { findHighlights } from '../../engine/analysis/highlights.ts';
import { narrate } from '../../engine/replay/narrate.ts';
import { reportResult } from '../../engine/replay/report.ts';
import { digestOf } from '../../formats/replay/digest.ts';
import { toJsonLines } from '../../formats/replay/json-lines.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { assetsOf, demo, FILES, imported, jsonLines, RACE, stageOf } from '../drawn/support.ts';
import { played } from '../support/matches.ts';
import { sealed } from '../support/sealed.ts';
import { fuzz } from './fuzz.ts';

async function use(...source: Parameters<typeof stageOf>) {
  const { recording, at, tooltipsAt } = await stageOf(...source);
  if (!recording.header.drawing) return recording;
  for (const { turn } of recording.turns) narrate(recording, turn);
  JSON.stringify([reportResult(recording), findHighlights(recording)]);
  const position = Math.max(recording.start, recording.end - 0.4);
  at(position);
  tooltipsAt(recording, position, { x: 40, y: 50 });
  return recording;
}

const FRAMES = [
  {
    entitymodule: `Lc quad.png 10 10 0 0 4 2\nCR;K;C;L;P;S;D;A;T;X;G;B
U1 1 v 1 w 30 f -1 mask 6;2 1 v 1 R 5 W 2 b 1;3 1 v 1 R 40;4 1 v 1 X 5 W 3;5 1 v 1 ps 0,0,9,0,0,9;6 1 v 1 i turned;7 1 v 1 i trimmed tsx 2 t 255
U8 1 v 1 I c0,c1,doubled l 1;9 1 v 1 T 'a $0' S 2 ff Arial maxWidth 40;10 1 v 1 ff Blocks T ABA;11 1 v 1 ch 1,2 mask 3;5 1 mask 12;8 1 IR c|0|3;12 1 v 1 ch 11,4 a 0.5`,
    tooltips: [{ 3: 'round' }],
  },
  {
    duration: 300,
    entitymodule: 'U1 0.5 x 20 ~ r 300;8 1 rs 1;9 1 s 40 _\nW0.2 1',
    toggles: { debug: '2+' },
  },
  { entitymodule: ['C A', 'U 13 0 I c0 p 1', 'U 12 1 C 11 sx 2'], endScreen: [[1, 2], 'logo.png', null] },
];

fuzz("a referee's JSON lines", async (random, { mutateOne, mutateText }) => {
  const recording = await use(
    random.below(3) ? jsonLines(mutateOne(RACE, random)) : mutateText(jsonLines(RACE), random),
  );
  if (recording.result) expect(digestOf(recording)).toBe(recording.result.digest);
});

fuzz("the SDK's drawing commands", (random, { mutateOne }) =>
  use(demo(mutateOne(FRAMES, random).map((frame) => frame ?? ''))),
);

fuzz('sheets, fonts, images and settings', (random, { mutateBytes, mutateText }) => {
  const path = random.pick(['sheets/atlas.json', 'fonts/any.fnt', 'quad.png']);
  const file = FILES[path];
  const script = "playerColors = ['#123456']; defineToggle({ toggle: 'debug', title: 'D', default: true })";
  const settings = '{"playerColors": ["#123456"], "toggles": {"debug": true}}';
  const files = {
    ...FILES,
    [path]: typeof file === 'string' ? mutateText(file, random) : mutateBytes(file, random),
  };
  return use(
    demo(FRAMES),
    assetsOf(
      files,
      random.below(4) ? { script: mutateText(script, random) } : { settings: mutateText(settings, random) },
    ),
  );
});

const drawn = await imported(demo(FRAMES));
const records = [...decodeMulti(gunzipSync(writeReplay(drawn)))];

fuzz('drawn replays with wrong values and right checksums', async (random, { mutateOne }) => {
  const changed = mutateOne(records, random);
  if (changed.every((record) => ArrayBuffer.isView(Object.values(record ?? {}).at(-1))))
    await use(sealed(changed));
});

const exported = [drawn, await played({ rules: { turns: 3, width: 5, height: 5 }, timings: true })].map(
  (replay) =>
    toJsonLines(replay)
      .trim()
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
);

fuzz('exported JSON lines', (random, { mutateOne }) =>
  imported(jsonLines(mutateOne(random.pick(exported), random))),
);
