import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { clash } from '../../../engine/games/clash/game.ts';
import { findKind } from '../../../engine/analysis/findings.ts';
import { findHighlights } from '../../../engine/analysis/highlights.ts';
import { played, scriptedBot, staged } from '../../support/matches.ts';
import { root } from '../../support/reference.ts';

const row = (cells: string, commands: string) => staged(`. . . . .\n${cells}\n. . . . .\nturn: ${commands}`);

test.each([
  ['. A A . .', '0 ATTACK RIGHT', ['friendly-fire']],
  ['. A A . .', '0 MOVE RIGHT', ['own-collision']],
  ['. A . . .', '0 ATTACK RIGHT', ['empty-attack']],
  ['. A B1 A .', '0 ATTACK RIGHT, 2 ATTACK LEFT', ['overkill']],
  ['. A B2 A .', '0 ATTACK RIGHT, 2 ATTACK LEFT', []],
  ['. A B . .', '0 SELFDESTRUCTION', ['bad-blast']],
  ['. A B2 . .', '0 SELFDESTRUCTION', ['bad-blast']],
  ['B1 A B2 . .', '1 SELFDESTRUCTION', []],
  ['. A B . .', '0 MOVE RIGHT', []],
])('on %s, %s is %j', async (cells, commands, kinds) => {
  expect(findKind(clash, await row(cells, commands), 'mistake').map(({ kind }) => kind)).toEqual(kinds);
});

test.each([1, 10, Infinity])(
  'an answer close to the usual limit is slow at a time scale of %d, and the first has more time',
  async (timeScale) => {
    const slow = {
      name: 'slow',
      start: () => ({ ask: ({ lineCount }) => ({ lines: Array(lineCount).fill('GUARD'), micros: 45_000 }) }),
    };
    const match = await played({ bots: ['guard', slow], rules: { turns: 2 }, timings: true, timeScale });
    expect(findKind(clash, match, 'slow-answer').filter(({ player }) => player === 1)).toMatchObject([
      { kind: 'slow-answer', turn: 2 },
    ]);
  },
);

test.each([
  ['B1 A B2 . A', '1 SELFDESTRUCTION', 'Robot 1 takes two with it: guard takes the lead for good'],
  ['B1 A A B1 .', '1 SELFDESTRUCTION, 2 SELFDESTRUCTION', 'Chain of 2 blasts destroys 2 robots'],
  ['B1 A . A B1', '1 SELFDESTRUCTION, 2 SELFDESTRUCTION', 'Double kill by guard'],
])('on %s, %s is the highlight %j', async (cells, commands, title) => {
  expect(findHighlights(await row(cells, commands))).toMatchObject([{ from: 1, to: 1, title }]);
});

test('a win from far behind is a comeback', async () => {
  const match = await staged(`
    .  .  . . .  .  .
    A  B1 . B B  B  .
    .  .  . . .  .  .
    turn: 0 GUARD
    turn: 0 GUARD
    turn: 0 GUARD
    turn: 0 ATTACK RIGHT, 1 ATTACK UP, 2 SELFDESTRUCTION, 3 SELFDESTRUCTION, 4 SELFDESTRUCTION`);
  expect(findHighlights(match, 1)).toMatchObject([
    { from: 2, to: 4, title: expect.stringMatching(/guard comes back from 3 robots behind/) },
  ]);
});

test('a draw without a kill has no highlight, nor has a match that a crash decided', async () => {
  const mute = scriptedBot(() => []);
  for (const bots of [
    ['guard', 'guard'],
    [mute, mute],
    [mute, 'hunter'],
  ])
    expect(findHighlights(await played({ bots }))).toEqual([]);
});

test('highlights are in order, have a lead-in and do not overlap', async () => {
  const highlights = findHighlights(await played({ bots: ['hunter', 'author'] }), 6);
  expect(highlights).toHaveLength(6);
  highlights.forEach(({ from, to }, index) => {
    expect(from).toBeGreaterThan(highlights[index - 1]?.to ?? 0);
    expect(to).toBeGreaterThan(from);
  });
});

test.each([
  ['swap', [8, 8]],
  ['guard', [8, 4, 10]],
  ['blasts', [8]],
])('the %s scenario leaves the HP %j', async (name, hp) => {
  const match = await staged(readFileSync(`${root}samples/scenarios/${name}.txt`, 'utf8'));
  expect(match.boardAt(match.turns.length).units.map((unit) => unit.hp)).toEqual(hp);
});

test.each([
  ['. A .\n. .\n. . .', /Line 2: This row has 2 cells, but the first has 3/],
  ['. A .\n. C .\n. . .', /Line 2: "C" is no cell/],
  ['.A.\n...\n...', /Line 1: Put spaces between/],
  ['. A .\n. . .\n. . .\nturn: bob GUARD', /Line 4: There is no robot "bob"/],
  ['. A .\n. . .\n. . .\nturn: 0 MOVE', /Line 4: MOVE needs a direction/],
  ['. A .', /at least 3 by 3/],
])('the scenario %j is refused', (text, message) => {
  expect(() => clash.stages?.read(text, clash.rules)).toThrow(message);
});

test('a scenario without bots is an example, which nobody wins', async () => {
  const match = await played({
    bots: [],
    stage: 'title: Pincer #1\n. A .\n. B .\n. . .\nturn: 0 ATTACK DOWN',
  });
  expect(match.header).toMatchObject({
    title: 'Pincer #1',
    players: [{ name: 'Team A' }, { name: 'Team B' }],
  });
  expect(match.result).toMatchObject({ winner: null, outcome: 'clip', stats: [{ hp: 10 }, { hp: 9 }] });
});
