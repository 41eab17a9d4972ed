import { expect, test } from 'vitest';
import { groupHabits } from '../../../engine/analysis/summary.ts';
import { findTurningPoints } from '../../../engine/analysis/review.ts';

const blast = (cost: number, hp: string, name = 'mine') =>
  ({ name, cost, habit: 'Explodes', circumstances: [[`with ${hp} HP`]], message: `boom ${cost}` }) as never;

test('a habit names the circumstance of most of its cost, and counts only what fits its title', () => {
  const habits = groupHabits([blast(1, '2'), blast(3, '6'), blast(4, '6'), blast(5, '6', 'other')]);
  expect(habits.map(({ name, title, cost, count }) => [name, title, cost, count])).toEqual([
    ['mine', 'Explodes with 6 HP', 7, 2],
    ['other', 'Explodes with 6 HP', 5, 1],
    ['mine', 'Explodes with 2 HP', 1, 1],
  ]);
  expect(habits[0]).toMatchObject({ message: 'boom #', examples: [{ cost: 4 }, { cost: 3 }] });
});

test('turning points are the large swings, without the calm turns around them', () => {
  expect(findTurningPoints([0.5, 0.5, 0.65, 0.8, 0.8, 0.78, 0.3, 0.31], 10)).toEqual([
    { from: 12, to: 13, before: 0.5, after: 0.8 },
    { from: 16, to: 16, before: 0.78, after: 0.3 },
  ]);
  expect(findTurningPoints([null, null, 0.05, 0.05], 0)).toEqual([]);
  expect(findTurningPoints([0.5, 0.52, 0.5], 0)).toEqual([]);
});
