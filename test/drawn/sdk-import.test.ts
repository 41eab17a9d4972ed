import { describe, expect, test } from 'vitest';
import { eventsOf } from '../../engine/games/drawn/board.ts';
import { ending } from '../../engine/replay/summary.ts';
import { readCommands } from '../../formats/codingame/key-frame.ts';
import { assetsOf, demo, FILES, imported, stageOf } from './support.ts';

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

  test("a game's own modules are named, and a game that draws nothing else still opens", async () => {
    expect((await imported(demo(['CR\nU1 1 v 1', { fog: [] }]))).warnings).toEqual([
      expect.stringContaining('modules of its own ("fog")'),
    ]);
    const own = await imported(
      { ...demo([{ graphics: 'a' }, { graphics: 'b' }]), outputs: { 0: [null, 'UP'] }, scores: [1, 2] },
      null,
    );
    expect(own.warnings).toEqual([expect.stringMatching(/"graphics".*--assets CHECKOUT --run-view/)]);
    expect([own.turns[0].answers[0].output, own.result?.winner]).toEqual(['UP', 1]);
    expect(JSON.stringify(own.boardAt(1))).toContain('--run-view');
    expect((await imported({ views: ['KEY_FRAME 0\n1 2', 'KEY_FRAME 1\n3 4'] })).end).toBe(1);
  });

  test('a demo may be written as JavaScript is, and is never run', async () => {
    const script = `// It's {made} by hand\nexport const demo = {\n  views: ['${game.views[0].replace(/[\\\n]/g, (c) => JSON.stringify(c).slice(1, -1))}',], /* } */\n};\nalert(1);`;
    expect((await stageOf(script)).at(0).color(5, 5)).toBe('f00');
    await expect(imported(script.replace('views: ', 'views: alert(1), a: '))).rejects.toThrow(
      /line 3, column 10. "alert/,
    );
    await expect(imported(script.slice(0, 90))).rejects.toThrow('cut short');
  });

  test('a view.json may have comments', async () => {
    const settings = "// It's {mine}\n{ title: 'Mine', /* \" */ toggles: { debug: true, }, }";
    const { header } = await imported(game, assetsOf(FILES, { settings }));
    expect(header).toMatchObject({ gameTitle: 'Mine', drawing: { toggles: [{ name: 'debug', on: true }] } });
  });

  test('a toggle that nothing defines exists, and is off', async () => {
    const entitymodule = 'CS;S\nU1 1 v 1 i red.png;2 1 v 1 i green.png x 10';
    const { at, toggles, recording } = await stageOf(
      demo([{ entitymodule, toggles: { debug: '1-2+' }, viewport: [] }]),
    );
    expect([at(0).box(), [...toggles], recording.warnings]).toEqual([[0, 0, 10, 10], [['debug', false]], []]);
  });

  test.each([
    ['has no name', ['L quad.png 10 10 0 0 2 2\nCS\nU1 1 v 1 i 1']],
    ['is cut by a later frame', ['CS\nU1 1 v 1 i t1', 'Lt quad.png 10 10 0 0 2 2']],
    ['is named by a range', ['Lt quad.png 10 10 0 0 4 2\nCA\nU1 1 v 1 I red.png IR t|1|3']],
    ['is named by a padded range', ['Lt0 quad.png 10 10 0 0 4 2\nCA\nU1 1 v 1 IR t|01|02;1 1 I red.png']],
    ['is in a list again after a range', ['Lt quad.png 10 10 0 0 4 2\nCA\nU1 0 v 1 I t1 IR t|2|3;1 1 IR ']],
  ])('a sheet is drawn that %s', async (_, frames) => {
    const { at, recording } = await stageOf(demo(frames));
    expect([at(0).box('0f0'), recording.warnings]).toEqual([[0, 0, 10, 10], []]);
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
