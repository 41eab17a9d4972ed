import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { resolveRules } from '../../../engine/match/rules.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { generateMap } from '../../../engine/games/roguelike/generator/generate.ts';
import { Maze } from '../../../engine/games/roguelike/maze.ts';
import { findWinnable } from '../../../engine/games/roguelike/solver/winnable.ts';
import { ROGUELIKE_MAPS, readStage } from '../../../engine/games/roguelike/stages.ts';
import { writeMap } from '../../../formats/roguelike/map.ts';
import { play, recordedBot, sketch } from './support.ts';

function check(map: string, overrides = {}, nodes = 5000) {
  const rules = resolveRules(roguelike, overrides);
  return findWinnable(readStage(map, rules).board, rules, nodes);
}

function isConnected({ maze: rows, width, units }) {
  const maze = new Maze(rows);
  return maze
    .stepsTo(units[0].y * width + units[0].x)
    .every((steps, cell) => steps < Infinity || !maze.isFloor(cell));
}

test('there are at least 16 bundled maps, and none has floor that cannot be reached', () => {
  expect(Object.keys(ROGUELIKE_MAPS).length).toBeGreaterThanOrEqual(16);
  const broken = Object.entries(ROGUELIKE_MAPS).filter(
    ([, map]) => !isConnected(readStage(map, roguelike.rules).board),
  );
  expect(broken.map(([name]) => name)).toEqual([]);
});

test.each(['easy', 'medium', 'hard'] as const)(
  'generated %s maps are valid and can be won',
  async (difficulty) => {
    for (let seed = -5n; seed < 15n; seed++) {
      const map = writeMap(generateMap(seed, difficulty, roguelike.rules));
      expect((await play(recordedBot(check(map).plan ?? ''), map)).result?.outcome, map).toBe('escaped');
    }
  },
);

test('maps of any size are whole', () => {
  for (let seed = 0; seed < 60; seed++) {
    const rules = { ...roguelike.rules, width: 9 + ((seed * 7) % 36), height: 9 + (seed % 20) };
    const map = writeMap(generateMap(BigInt(seed), 'hard', rules));
    expect(isConnected(readStage(map, rules).board), map).toBe(true);
  }
});

test('a seed gives the same map in every release', () => {
  const maps = ['easy', 'medium', 'hard'].map((level) => writeMap(generateMap(1n, level, roguelike.rules)));
  expect(createHash('sha256').update(maps.join('')).digest('hex').slice(0, 16)).toMatchInlineSnapshot(
    `"4c8b9e9fa9a08baf"`,
  );
});

test('a map is called impossible only with a proof', () => {
  expect(check(sketch('@#>'))).toMatchObject({ winnable: 'no', reason: expect.stringContaining('walls') });
  expect(check(sketch('@...>'), { turns: 3 })).toMatchObject({
    winnable: 'no',
    reason: expect.stringContaining('4 steps'),
  });
  const dragons = sketch('@...666>');
  expect(check(dragons, {}, 100_000)).toMatchObject({
    winnable: 'no',
    reason: expect.stringContaining('every possible'),
  });
  expect(check(dragons, {}, 10)).toMatchObject({ winnable: 'unknown' });
  expect(check(dragons, { attacks: { 3: { damage: 45 } } })).toMatchObject({ winnable: 'yes', score: 950 });
});
