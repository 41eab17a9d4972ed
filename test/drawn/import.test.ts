import { describe, expect, test } from 'vitest';
import { boardAt } from '../../engine/replay/board-at.ts';
import { eventsOf } from '../../engine/games/drawn/board.ts';
import { clipOf } from '../../engine/replay/clip.ts';
import { findHighlights } from '../../engine/analysis/highlights.ts';
import { ending } from '../../engine/replay/summary.ts';
import { readCommands } from '../../formats/codingame/commands.ts';
import { toJsonLines } from '../../formats/replay/json-lines.ts';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { played } from '../support/matches.ts';
import { BOX, demo, FILES, imported, jsonLines, RACE, stageOf, START } from './support.ts';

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
    [[START, { ...BOX, x: null }], /^Line 2: x must be a number/],
    [[START, { ...BOX, fill: 'red' }], /^Line 2: fill must be a colour/],
    [[START, { ...BOX, fill: 2 }], /^Line 2: fill is 2, but the players are 0 to 1/],
    [[START, { ...BOX, at: 2 }], /^Line 2: at in the rect line must be a number from 0 to 1/],
    [[START, { ...BOX, toggle: 'x' }], /^Line 2: toggle names "x"/],
    [[START, { type: 'group', id: 'g' }, { ...BOX, mask: 'g' }], /^Line 3: mask names the group "g"/],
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

describe("CodinGame's other games", () => {
  const game = demo([
    'CS\nU1 1 v 1 i red.png',
    'U1 1 x 5',
    { entitymodule: '', endScreen: [[3, 9], 'logo.png', ['lost', '$1 won']] },
  ]);
  const views = game.views.toSpliced(1, 0, 'INTERMEDIATE_FRAME 1\n');
  const marker = { turn: 1, text: '$0 strikes', event: 0 };
  const said = [
    [-1, null, null],
    [0, 'UP\n', 'why\n'],
    [1, 'DOWN\n', null],
    [0, 'LEFT\n', null],
  ] as const;
  const byPlayer = (column: 1 | 2) => ({
    ...([0, 1].map((player) => said.map((row) => (row[0] === player ? row[column] : null))) as object),
  });
  const summaries = ['', '¤RED¤$0 moves§RED§', '', ''];

  test.each([
    [
      'a local run',
      {
        ...game,
        views,
        outputs: byPlayer(1),
        errors: byPlayer(2),
        summaries,
        tooltips: [marker],
        uinput: ['seed=3'],
      },
    ],
    [
      'a download',
      {
        agents: game.agents,
        refereeInput: 'seed=3',
        tooltips: [JSON.stringify(marker)],
        frames: said.map(([agentId, stdout, stderr], index) => ({
          view: views[index].replace(/^\w+/, ''),
          agentId,
          stdout,
          stderr,
          summary: summaries[index],
        })),
      },
    ],
  ])('%s keeps what was said, by key frame', async (_, file) => {
    const match = await imported(file);
    expect(
      match.turns.map(({ answers }) => answers.map(({ output, stderr }) => [output, stderr].join('|'))),
    ).toEqual([
      ['UP|why\n', 'DOWN|'],
      ['LEFT|', '|'],
    ]);
    expect(eventsOf(match.turns[0]).slice(1, 3)).toMatchObject([
      { type: 'summary', text: 'north moves' },
      { type: 'marker', player: 0, text: 'north strikes' },
    ]);
    expect(ending(match)).toEqual({ headline: 'south wins', reason: 'north: lost · south: south won' });
    expect([match.header.seed, match.warnings]).toEqual(['3', []]);
  });

  test('only the images that it shows are taken in', async () => {
    expect((await imported(game)).header.drawing).toMatchObject({
      images: [{ name: 'red.png', file: 0 }],
      files: [Buffer.from(FILES['red.png']).toString('base64')],
    });
  });

  test('without assets there are placeholders, and a message says where the images are', async () => {
    const { recording, at } = await stageOf(game, null);
    expect(recording.warnings).toEqual([
      expect.stringMatching(/"red.png".*src\/main\/resources\/view.*--assets/),
    ]);
    expect(at(0).color(30, 30)).toBe('333');
  });

  test("a game's own modules are named, and a game that draws nothing else is refused", async () => {
    expect((await imported(demo(['CR\nU1 1 v 1', { fog: [] }]))).warnings).toEqual([
      expect.stringContaining('modules of its own ("fog")'),
    ]);
    await expect(imported(demo([{ graphics: 'abc' }]))).rejects.toThrow(
      /draws nothing without the game's own modules \("graphics"\)/,
    );
  });

  test('quotes keep separators, and empty tokens are values', () => {
    const values = (encoded: string | string[]) =>
      readCommands(encoded).updates.flatMap((update) => update.values.map(({ value }) => value));
    expect(values("U1 1 T 'a; b\nc' x 1;2 1 T it\\'s\\n ff  T 'it\\'s so' ~")).toEqual([
      'a; b\nc',
      '1',
      "it's\\n",
      '',
      "it's so",
    ]);
    expect(values(["U 1 1 T a;b ff 'c d'"])).toEqual(['a;b', 'c d']);
  });
});

test('a clip shows what the whole replay does, and a board from the library is a copy', async () => {
  const frames = Array.from({ length: 20 }, (_, turn) => `U1 1 x ${turn}`);
  const whole = await stageOf(demo(['CA\nU1 1 v 1 I red.png,green.png l 1 d 700', ...frames]));
  const clip = await stageOf(toJsonLines(clipOf(whole.recording, 11, 14)));
  for (const position of [10, 11.3, 12.7])
    expect(clip.at(position).data.equals(whole.at(position).data)).toBe(true);
  const plain = readReplay(writeReplay(whole.recording));
  const entity = () => (boardAt(plain, 20) as never as { entities: { values: { x: number } }[] }).entities[0];
  entity().values.x = -1;
  expect(entity().values.x).toBe(19);
});
