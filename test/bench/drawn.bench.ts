import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Random } from '../../engine/game/random.ts';
import { readReplay } from '../../formats/replay/read.ts';
import { demo, png } from '../drawn/support.ts';
import { useBrowser } from '../support/browser.ts';
import { cliPath, workspace } from '../support/cli.ts';
import { decode, distance } from '../viewer/export/support.ts';
import { embed, playerOn } from '../viewer/support.ts';
import { medians, timeNode } from './measure.ts';
import { cpuClock } from './page-clock.ts';
import { timeSeeks } from './time-seeks.ts';

/** A folder with a folder for each game: `replay.json.gz`, `assets/`, `view.json` and `expected/POSITION.jpg`. */
const GAMES = process.env.CODINGAME_GAMES;
/** The pictures are JPEG files, and saving a detailed stage as one changes it by about 4 already. */
const TOLERANCE = { mean: 5, far: 0.02 };
const SEEKS = 60;

const open = useBrowser();

/** With the player's board 960 by 540. */
async function openPlayer(reel: Uint8Array) {
  const css = 'botreel-player { width: 972px; height: 760px }';
  const body =
    '<link rel="stylesheet" href="a.css"><botreel-player src="a.reel" theme="dark"></botreel-player>';
  const page = await open(await embed(body, { 'a.reel': reel, 'a.css': css }), {
    viewport: { width: 1280, height: 1000 },
  });
  return { player: playerOn(page), cpuMs: await cpuClock(page) };
}

async function measure(replay: string, assets: string, out: string) {
  const [seconds] = medians(
    3,
    () => timeNode([cliPath, 'import', replay, '--assets', assets, '--out', out]).seconds,
  );
  const reel = readFileSync(out);
  const turns = readReplay(reel).turns.length;
  const { player, cpuMs } = await openPlayer(reel);
  const rows: Record<string, object> = {};
  await player.run(timeSeeks, { first: turns >> 1, count: SEEKS });
  for (const first of [0, turns - 10]) {
    const before = await cpuMs();
    const times = await player.run(timeSeeks, { first, count: SEEKS });
    rows[`positions ${first} to ${first + 10}`] = {
      'median ms': +times[SEEKS / 2].toFixed(1),
      '95th percentile ms': +times[SEEKS * 0.95].toFixed(1),
      'mean CPU ms': +(((await cpuMs()) - before) / SEEKS).toFixed(1),
    };
  }
  console.log(
    `${replay}: ${turns} turns, imported in ${seconds.toFixed(1)} s, ${Math.round(reel.length / 1000)} kB`,
  );
  console.table(rows);
  return player;
}

test('a game of 300 frames, with 600 tiles and 100 units of which all move', async () => {
  const random = new Random(1n);
  const tiles = Array.from(
    { length: 600 },
    (_, tile) => `${tile + 301} 1 v 1 z -1 i tile.png x ${64 * (tile % 30)} y ${54 * Math.floor(tile / 30)}`,
  );
  const units = (state: (id: number) => string) =>
    Array.from({ length: 100 }, (_, unit) => state(3 * unit + 3));
  const first = units(
    (id) =>
      `${id - 2} 1 v 1 i unit.png t -${1 + (id % 2)};${id - 1} 1 v 1 f 16777215;${id} 1 v 1 ch ${id - 2},${id - 1}`,
  );
  const move = () =>
    units(
      (id) =>
        `${id} 1 x ${random.below(1900)} y ${random.below(1060)};${id - 2} 0.5 r ${random.below(360)};${id - 1} 1 T ${random.below(99)}`,
    );
  const frames = [
    `C${'S;T;G;'.repeat(100)}${'S;'.repeat(600)}\nU${[...first, ...tiles, ...move()].join(';')}`,
    ...Array.from({ length: 300 }, () => `U${move().join(';')}`),
  ];
  const { dir, path } = workspace({
    'demo.json': JSON.stringify(demo(frames)),
    'tile.png': png('kb bk', 32),
    'unit.png': png('.w. www .w.', 16),
  });
  await measure(path('demo.json'), dir, path('a.reel'));
});

const games = GAMES ? readdirSync(GAMES, { withFileTypes: true }).filter((entry) => entry.isDirectory()) : [];

test.each(games.map(({ name }) => name))("%s against the SDK's own pictures", async (name) => {
  const folder = join(GAMES!, name);
  const { path } = workspace();
  const player = await measure(join(folder, 'replay.json.gz'), folder, path('a.reel'));
  const rows = [];
  for (const file of readdirSync(join(folder, 'expected'))) {
    const position = file.replace('.jpg', '');
    const expected = await decode(join(folder, 'expected', file));
    timeNode([
      cliPath,
      'export',
      path('a.reel'),
      '--turn',
      position,
      '--width',
      '960',
      '--height',
      '540',
      '--out',
      path('a.png'),
    ]);
    const shownAt = async (to: number) => {
      await player.run((element, turn) => element.seek(turn), to);
      return player.board.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    };
    const shown = await shownAt(Number(position));
    // Most of a stage is background, so the tolerance alone would pass the wrong turn.
    const others = [await shownAt(Number(position) - 1), await shownAt(Number(position) + 1)];
    const meanOf = async (picture: string) => distance(await decode(picture), expected).mean;
    for (const other of others)
      expect.soft(await meanOf(other), position).toBeGreaterThan(await meanOf(shown));
    for (const [where, picture] of Object.entries({ export: path('a.png'), browser: shown }))
      rows.push({ position, where, ...distance(await decode(picture), expected) });
  }
  console.table(
    rows.map((row) => ({ ...row, mean: +row.mean.toFixed(2), far: `${(100 * row.far).toFixed(2)}%` })),
  );
  expect(rows.filter(({ mean, far }) => mean > TOLERANCE.mean || far > TOLERANCE.far)).toEqual([]);
});
