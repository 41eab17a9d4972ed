import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { ROGUELIKE_MAPS } from '../../../engine/games/roguelike/stages.ts';
import { referenceData, root } from '../../support/reference.ts';
import { play, sketch } from './support.ts';

const BOTS = Object.keys(roguelike.bots);
const eventsOf = ({ turns }, wanted) =>
  turns.flatMap(({ events }) => events.filter(({ type }) => type === wanted));

const manual = readFileSync(`${root}docs/roguelike-maps.md`, 'utf8').replace(/ +/g, ' ');

test.each(Object.entries(ROGUELIKE_MAPS))(
  'on %s, solver is best and the manual has the scores',
  async (name, map) => {
    const replays = await Promise.all(BOTS.map((bot) => play(bot, map)));
    const scores = replays.map(({ result }) => result.scores[0]);
    const solver = replays.at(-1);
    expect(solver.result.outcome).toBe('escaped');
    expect(scores.at(-1)).toBe(Math.max(...scores));
    expect(solver.turns.filter(({ answers }) => answers[0].asked)).toHaveLength(1);
    expect(replays.flatMap((replay) => eventsOf(replay, 'refusal'))).toEqual([]);
    const cells = replays.map(({ result }) => result.scores[0] || result.outcome);
    expect(manual).toContain(`| \`${name}\` | ${cells.join(' | ')} |`);
  },
);

test('on gauntlet, lookahead dies, and pathfinder fights only the first monster and the last', async () => {
  expect((await play('lookahead', ROGUELIKE_MAPS.gauntlet)).result?.outcome).toBe('died');
  const replay = await play('pathfinder', ROGUELIKE_MAPS.gauntlet);
  const monsters = replay.header.board.units.filter(({ type }) => type === 2).map(({ id }) => id);
  expect(replay.result?.outcome).toBe('escaped');
  expect(eventsOf(replay, 'kill').map(({ target }) => target)).toEqual([monsters[0], monsters.at(-1)]);
});

test('pathfinder strikes from a safe cell, and fetches a potion when it must', async () => {
  const shot = await play('pathfinder', sketch('@...2..>'), { hero: { hp: 10 } });
  expect(shot.result).toMatchObject({ outcome: 'escaped', stats: [{ hp: 10, mp: 12 }] });
  const potions = async (hp: number) =>
    eventsOf(await play('pathfinder', sketch('H..@..2..>'), { hero: { hp, mp: 0 } }), 'pickup').length;
  expect([await potions(10), await potions(100)]).toEqual([1, 0]);
});

test('solver reaches 99% of the best known total', async () => {
  const known = referenceData('roguelike/best-known.jsonl.gz');
  let total = 0;
  for (const { map } of known) total += (await play('solver', map)).result.scores[0];
  expect(total).toBeGreaterThanOrEqual(0.99 * known.reduce((sum, { score }) => sum + score, 0));
});

test('solver plans for straight-line distance when it is told to', async () => {
  // The orc reaches one cell of the short way, or three in a straight line.
  const map = sketch('@.......>', '.###2###.', '.#######.', '.........');
  const rules = { distance: 'euclidean', hero: { hp: 10, mp: 0 } };
  expect((await play('solver', map, rules)).result?.outcome).toBe('died');
  expect((await play('solver:euclidean=1', map, rules)).result?.outcome).toBe('escaped');
});

test.each([
  ['no way out', sketch('@.1$#>'), {}],
  ['a hero who is walled in', sketch('@#$>'), {}],
  ['harmless attacks', sketch('@.1.>'), { attacks: [0, 1, 2, 3].map(() => ({ damage: 0 })) }],
  [
    'rules that it cannot see',
    ROGUELIKE_MAPS.duel,
    { distance: 'euclidean', hero: { hp: 900 }, attacks: { 3: { cost: 9 } } },
  ],
  ['a longer game', sketch('@.1$#>'), { turns: 450, turnCost: 0 }],
])('with %s, every bot still plays to the end', async (_, map, rules) => {
  for (const bot of [...BOTS.slice(0, -1), 'solver:nodes=3000', 'solver:nodes=1']) {
    expect((await play(bot, map, rules)).result?.outcome).toMatch(/^(escaped|died|out-of-)/);
  }
});
