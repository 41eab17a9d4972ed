import { expect, test } from 'vitest';
import { amendTurn } from '../../../engine/replay/amend.ts';
import { reviewMatch } from '../../../engine/analysis/review.ts';
import { lastChanceInWords } from '../../../engine/analysis/sentences.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { played } from '../../support/matches.ts';

const on = (map: string, bot: string, rules = {}) =>
  played({ game: roguelike, bots: [bot], stage: roguelike.stages.named[map], rules });

test.each(['two-doors', 'gauntlet', 'duel'])(
  'the last chance on %s is a plan that escapes with its score',
  async (map) => {
    const match = await on(map, 'walker');
    const { lastChance, reach, decisions } = reviewMatch(roguelike, match);
    const { unit } = match.turnAt(lastChance.turn).answers[0].orders[0];
    const { result } = amendTurn(roguelike, match, lastChance.turn, new Map([[unit, lastChance.plan]]));
    expect(result).toMatchObject({ outcome: 'escaped', scores: [lastChance.score] });
    expect(reach).toEqual(reach.toSorted((a, b) => b - a));
    expect(reach.slice(lastChance.turn - 1, lastChance.turn + 1)).toEqual([lastChance.score, 0]);
    expect(decisions.find(({ turn }) => turn === lastChance.turn).cost).toBe(lastChance.score);
  },
);

test('a game that could not be won has no last chance, and says none was found', async () => {
  const review = reviewMatch(roguelike, await on('first-walk', 'walker', { turns: 3 }));
  expect(review).toMatchObject({ isLost: true, lastChance: null, decisions: [] });
  expect(lastChanceInWords(review)).toBe('Last chance: none found.');
});

test('the costs of a game that was won come to what it left on the table', async () => {
  const match = await on('first-blood', 'walker');
  const { reach, decisions, lastChance } = reviewMatch(roguelike, match);
  expect([reach[0], reach.at(-1), lastChance]).toEqual([850, match.result.scores[0], null]);
  expect(decisions.reduce((sum, { cost }) => sum + cost, 0)).toBe(850 - match.result.scores[0]);
});

test('a step back to shoot is told as that, and the habit names the weapon', async () => {
  const [worst] = reviewMatch(roguelike, await on('two-doors', 'walker')).decisions;
  expect(worst.text).toContain(
    'MOVE 7 3 leads to an attack on dragon 3 with the lightning from beyond its range',
  );
  expect(worst.remedy).toBe('instead of attacking with the lightning from out of range');
});

test('the turn that ends a game says how it ended', async () => {
  const lastOf = async (seed: number) => {
    const match = await played({ game: roguelike, bots: ['walker'], seed });
    return reviewMatch(roguelike, match).decisions.find(({ turn }) => turn === match.end);
  };
  expect((await lastOf(1)).text).toMatch(/^The hero leaves by the exit with 820 points; /);
  const { text, remedy } = await lastOf(4);
  expect(text).toMatch(/in range of wraith 15, and dies; .* without a hit from wraith 15, /);
  expect(remedy).toBe('instead of keeping out of it');
});
