import { describe, expect, test } from 'vitest';
import { boardAt } from '../../engine/replay/board-at.ts';
import { eventsOf } from '../../engine/games/drawn/board.ts';
import { cutClip } from '../../engine/replay/clip.ts';
import { findHighlights } from '../../engine/analysis/highlights.ts';
import { ending } from '../../engine/replay/summary.ts';
import { toJsonLines } from '../../formats/replay/json-lines.ts';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { played } from '../support/matches.ts';
import { BOX, demo, imported, jsonLines, png, RACE, stageOf, START } from './support.ts';

describe("a referee's JSON lines", () => {
  test('give players, figures, markers, what the bots said, and a result', async () => {
    const match = await imported(jsonLines(RACE));
    expect(match.header).toMatchObject({ game: 'drawn-dot-race', gameTitle: 'Dot race', seed: '7' });
    expect(match.turns[1].answers).toEqual([
      { orders: [], asked: true, output: 'RUN 2', stderr: 'secret plan 2', micros: 45_000 },
      { orders: [], asked: true, output: 'WALK' },
    ]);
    expect(match.game.stats(match.boardAt(2), 1)).toEqual({ metres: 8 });
    expect(ending(match)).toEqual({ headline: 'north wins', reason: 'First at the goal' });
    expect(findHighlights(match)).toMatchObject([{ to: 2, title: 'north pulls away' }]);
  });

  test('draw what they say, each turn for as long as it says', async () => {
    const { at, scene, recording } = await stageOf(jsonLines(RACE));
    expect([
      at(0.5).color(80, 50),
      at(0.5).color(45, 130),
      at(0.5).color(285, 5),
      at(0.5).color(100, 90),
    ]).toEqual(['f00', '00f', 'fff', '000']);
    expect([1, 3].map((turn) => scene.secondsOf!(recording, turn))).toEqual([0.2, 1]);
  });

  test('tell two scores as a contest, and more as a list', async () => {
    const outcomeOf = async (scores: number[]) =>
      ending(
        await imported(
          jsonLines([
            { ...START, players: scores.map((score) => `p${score}`) },
            { type: 'end', scores },
          ]),
        ),
      ).reason;
    expect([await outcomeOf([1, 2]), await outcomeOf([1, 2, 3])]).toEqual([
      'Scores 1 to 2',
      'Scores 1, 2, 3',
    ]);
  });

  test("join a turn's many lines from one bot, and cut its stderr like that of any bot", async () => {
    const said = Array.from({ length: 60_000 }, (_, line) => ({
      type: 'player',
      player: 0,
      stderr: `line ${line}`,
      ms: 1,
    }));
    const match = await imported(jsonLines([START, { type: 'frame' }, ...said]));
    const { stderr, micros } = match.turns[0].answers[0];
    expect(stderr).toMatch(/^line 0\nline 1\n[^]*\n\[\d+ characters left out\]\n[^]*\nline 59999$/);
    expect(stderr!.length).toBeLessThan(65 * 1024);
    expect(micros).toBe(60_000_000);
  });

  test('make a new entity at once, and a change by the end of its frame', async () => {
    const images = { part: { file: 'quad.png', x: 10, y: 0, width: 10, height: 10 } };
    const lines = [
      { ...START, images },
      { type: 'frame' },
      { type: 'sprite', id: 1, image: 'part' },
      { type: 'group', id: 2, children: [1] },
      { type: 'set', id: 2, x: 100 },
    ];
    const { at, recording } = await stageOf(jsonLines(lines));
    expect([0, 0.5, 1].map((position) => at(position).box('0f0')?.[0])).toEqual([undefined, 50, 100]);
    expect(recording.result).toBeNull();
  });

  test.each([
    [['Starting the referee', START], /^Line 1: each line must be one JSON object, but this is "Starting/],
    [[BOX], /^Line 1: type must be "start" on the first line/],
    [[{ ...START, width: '300' }], /^Line 1: width in the start line must be a whole number/],
    [
      [{ ...START, images: { a: '../quad.png' } }],
      /^Line 1: images.a names "..\/quad.png", which is not in the folder/,
    ],
    [[{ ...START, images: { a: 'http://127.0.0.1/quad.png' } }], /not in the folder/],
    [[{ ...START, images: { a: 'small.json' } }], /^Line 1: "small.json" is not a PNG/],
    [
      [START, '', '{"type": "rect", "id": 1,}'],
      /^Line 3: it is not valid JSON at column 25. Remove this last comma/,
    ],
    [[START, { type: 'square' }], /^Line 2: type in the line must be one of start, rect/],
    [[START, { type: 'rect' }], /^Line 2: id in the rect line is missing/],
    [[START, { ...BOX, colour: 1 }], /^Line 2: "colour" is not a property of a rect, which has x, y/],
    [[START, { ...BOX, x: '1' }], /^Line 2: x must be a number/],
    [[START, { ...BOX, fill: 'reddish' }], /^Line 2: fill must be a colour/],
    [[START, { ...BOX, fill: 2 }], /^Line 2: fill is 2, but the players are 0 to 1/],
    [[START, { ...BOX, at: 2 }], /^Line 2: at in the rect line must be a number from 0 to 1/],
    [[START, { ...BOX, toggle: 'x' }], /^Line 2: toggle names "x"/],
    [[START, '{"type": "rect", "id": 1, "x": NaN}'], /^Line 2: .*"x" is NaN, but a number must be finite/],
    [
      [START, '{', '  "type": "end",', '  "scores": [1, -Infinity]', '}'],
      /^Line 4: .*"scores.1" is -Infinity/,
    ],
    [[START, '{"type": "rect", "id": 1', BOX], /^Line 2: .*cut short/],
    [[START, '{', '  "type": "rect",'], /^Line 2: .*cut short/],
    [[{ ...START, seed: String(2n ** 64n) }], /^Line 1: seed .* at most 64 bits/],
    [[START, { ...BOX, blend: 'over' }], /^Line 2: blend must be one of "normal", "add", .*, not "over"/],
    [[START, BOX, BOX], /^Line 3: id "box" is taken/],
    [[START, { type: 'set', id: 'box' }], /^Line 2: id names "box", which no earlier line has created/],
    [[START, { type: 'sprite', id: 1, image: 'a' }], /^Line 2: image names "a"/],
    [[START, { type: 'end', scores: [1] }], /^Line 2: scores must have a number for each player/],
    [[START, { type: 'end', scores: [1, 2] }, BOX], /^Line 3: nothing may follow/],
    [
      [
        START,
        { type: 'group', id: 'a' },
        { type: 'group', id: 'b', children: ['a'] },
        { type: 'set', id: 'a', children: ['b'] },
        { type: 'frame' },
      ],
      /^Line 5: group "a" lies inside itself, which is a cycle/,
    ],
    [
      [
        START,
        BOX,
        { type: 'circle', id: 'c', mask: 'box' },
        { type: 'set', id: 'box', mask: 'c' },
        { type: 'frame' },
      ],
      /^Line 5: rect "box" is masked by itself/,
    ],
  ])('are refused by line and field: %#', async (lines, message) => {
    await expect(imported(jsonLines(lines))).rejects.toThrow(message);
  });
});

describe("what Python's json.dumps writes", () => {
  test.each([
    ['indented', RACE.map((line) => `${JSON.stringify(line, null, 2)}\n`).join('')],
    ['with no line breaks', RACE.map((line) => JSON.stringify(line)).join('')],
    ['as one list', JSON.stringify(RACE)],
    ['as one indented list', JSON.stringify(RACE, null, 2)],
  ])('%s, the lines are the same match', async (_, text) => {
    expect((await imported(text)).result).toEqual((await imported(jsonLines(RACE))).result);
  });

  test('an indented start line is known by a type that comes after its images', async () => {
    const images = {
      a: `data:image/png;base64,${Buffer.concat([png('r'), Buffer.alloc(30_000)]).toString('base64')}`,
    };
    expect((await imported(JSON.stringify({ images, ...START }, null, 2))).header.game).toBe('drawn-test');
  });

  test.each(['-9223372036854775807', '9007199254740993', '18446744073709551615'])(
    'the seed %s keeps its digits',
    async (seed) => {
      const start = JSON.stringify({ ...START, seed: 0 }).replace('"seed":0', `"seed": ${seed}`);
      expect((await imported(start)).header.seed).toBe(seed);
    },
  );

  test('a hair past a limit is the limit, and null is no value', async () => {
    const { at } = await stageOf(
      jsonLines([
        {
          ...START,
          width: 300.00000000000006,
          limitMs: 70.00000000000001,
          colors: [null, 'lime'],
          title: null,
        },
        { ...BOX, at: -5e-17, fill: 1, stroke: null, width: null, toggle: null },
        { type: 'frame', ms: null },
        { type: 'set', id: 'box', at: 1.0000000000000002, x: 50, fill: null, curve: null },
      ]),
    );
    expect(at(1).box('0f0')).toEqual([50, 0, 150, 100]);
  });

  test.each([
    [[{ fill: 'Red' }], 'f00'],
    [[{ fill: [0, 255, 0] }], '0f0'],
    [[{ fill: 'rgb(0, 0, 255)' }], '00f'],
    [[{ fill: '#ff000088' }], '800'],
    [[{ fill: '#f008', fillAlpha: 0.5 }], '400'],
    [[{ fillAlpha: 0.5 }, { fill: '#ff000088' }], '400'],
    [[{ fill: '#ff000088' }, { fill: 'red' }], 'f00'],
    [[{ fill: 'transparent' }], '000'],
  ])('the colour of %j is %s', async (changes, color) => {
    const lines = [START, BOX, ...changes.map((change) => ({ type: 'set', id: 'box', ...change }))];
    expect((await stageOf(jsonLines(lines))).at(0).color(50, 50)).toBe(color);
  });

  test("text takes its colour's alpha too", async () => {
    const text = { type: 'text', id: 1, text: 'HHH', size: 200, fill: '#ff000088' };
    const { box } = (await stageOf(jsonLines([START, text]))).at(0);
    expect([box('f00'), box('800')]).toEqual([null, expect.any(Array)]);
  });

  test('a truth value is a figure, and text is told when it changes', async () => {
    const turn = (mode: string) => [
      { type: 'player', player: 0, output: 3, stats: { alive: true, gold: '12', target: null, mode } },
      { type: 'frame' },
    ];
    const match = await imported(
      jsonLines([START, { type: 'frame' }, ...['hunt', 'hunt', 'flee'].flatMap(turn)]),
    );
    expect(match.game.stats(match.boardAt(1), 0)).toEqual({ alive: 1, gold: 12 });
    expect(match.turns.map((each) => eventsOf(each).find((event) => event.type === 'summary')?.text)).toEqual(
      ["north's mode: hunt", undefined, "north's mode: flee"],
    );
  });
});

describe('the JSON lines of an export', () => {
  test('are read back whole', async () => {
    for (const match of [
      await played({ rules: { turns: 6 }, timings: true }),
      await imported(jsonLines(RACE)),
    ]) {
      const { header, turns, result } = await imported(toJsonLines(match));
      expect({ header, turns, result }).toEqual(readReplay(writeReplay(match)));
    }
  });

  test('are refused when a line was lost or changed', async () => {
    const lines = toJsonLines(await imported(jsonLines(RACE))).split('\n');
    await expect(imported(lines.toSpliced(1, 1).join('\n'))).rejects.toThrow(
      'Line 2: turn must be 1, not 2.',
    );
    await expect(imported(lines.join('\n').replace('Lap 2', 'Lap 9'))).rejects.toThrow(
      /^Line 5: digest does not match/,
    );
  });
});

test('a clip shows what the whole replay does, and a board from the library is a copy', async () => {
  const frames = Array.from({ length: 20 }, (_, turn) => `U1 1 x ${turn}`);
  const whole = await stageOf(demo(['CA\nU1 1 v 1 I red.png,green.png l 1 d 700', ...frames]));
  const clip = await stageOf(toJsonLines(cutClip(whole.recording, 11, 14)));
  for (const position of [10, 11.3, 12.7])
    expect(clip.at(position).data.equals(whole.at(position).data)).toBe(true);
  const plain = readReplay(writeReplay(whole.recording));
  const entity = () => (boardAt(plain, 20) as never as { entities: { values: { x: number } }[] }).entities[0];
  entity().values.x = -1;
  expect(entity().values.x).toBe(19);
});
