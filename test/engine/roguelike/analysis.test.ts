import { expect, test } from 'vitest';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { plannedWay } from '../../../engine/games/roguelike/planned-way.ts';
import { play, recordedBot, sketch } from './support.ts';
import { recordingOf } from '../../support/matches.ts';

const record = async (...args: Parameters<typeof play>) => recordingOf(await play(...args));
const titles = (match) => roguelike.moments(match).map(({ from, to, title }) => `${from}-${to} ${title}`);

test('each tag is found, and good magic is none', async () => {
  const plan = 'MOVE 9 9;MOVE 0 0;ATTACK 2 2 0;ATTACK 3 2 0;MOVE 1 0;ATTACK 2 2 0;ATTACK 2 1 2;MOVE 4 0';
  const match = await record(recordedBot(plan), sketch('@.1.>', '#', '#1'));
  expect(roguelike.review.tag(match).map(({ turn, tag, text }) => `${turn} ${tag}: ${text}`)).toEqual([
    '1 refused-order: MOVE 9 9 is refused: the cell is a wall',
    '2 idle-turn: The hero waits, which gains nothing: monsters never move',
    '4 wasted-magic: The hero spends 4 MP on slime 0; the fireball (attack 2) does as much for 2 MP',
    '6 wasted-magic: The hero spends 2 MP on slime 0; the sword (attack 0) does as much for 0 MP',
    '7 unfinished-fight: The hero attacks slime 2 but never kills it, and a wounded monster hits as hard',
  ]);
});

test('the moments are fights, near-deaths and the end', async () => {
  const map = sketch('@..2......H......>');
  expect(titles(await record('walker', map))).toEqual([
    '2-6 The hero kills an orc and loses 24 HP',
    '19-21 The hero escapes with 895 points',
  ]);
  expect(titles(await record('walker', map, { monsters: { 2: { damage: 24 } } }))[0]).toBe(
    '2-6 Near death: the hero kills an orc with 4 HP left',
  );
  expect(titles(await record('walker', map, { hero: { hp: 20 } }))).toEqual([
    '3-5 The hero falls to the orc',
  ]);
});

test('the planned way is what the bot has said so far, even where the hero never gets', async () => {
  const match = await record(recordedBot('MOVE 2 0', 'MOVE 1 0;MOVE 9 9;MOVE 7 0'), sketch('@....6>.'), {
    hero: { hp: 15 },
  });
  const wayAt = (position: number) => plannedWay(match, position).map(({ x }) => x);
  expect(match.result?.outcome).toBe('died');
  expect([0, 1, 2, 4].map(wayAt)).toEqual([[1, 2], [2], [1, 2, 3, 4, 5, 6], [2, 3, 4, 5, 6]]);

  for (const { answers } of match.turns) delete answers[0].output;
  expect(wayAt(2)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(wayAt(match.turns.length)).toEqual([]);
});
