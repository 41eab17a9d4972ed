import { expect, test } from 'vitest';
import { amendTurn } from '../../../engine/replay/amend.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { play, recordedBot, sketch } from '../roguelike/support.ts';
import { played, recordingOf } from '../../support/matches.ts';
import { reviewed } from './support.ts';

const on = (map: string, bot: string, rules = {}) =>
  played({ game: roguelike, bots: [bot], stage: roguelike.stages.named[map], rules });

test.each(['two-doors', 'gauntlet', 'duel'])(
  'the last chance on %s is a plan that escapes with its score',
  async (map) => {
    const match = await on(map, 'walker');
    const { lastChance, reach, decisions } = reviewed(roguelike, match);
    const { unit } = match.turnAt(lastChance.turn).answers[0].orders[0];
    const { result } = amendTurn(roguelike, match, lastChance.turn, new Map([[unit, lastChance.plan]]));
    expect(result).toMatchObject({ outcome: 'escaped', scores: [lastChance.score] });
    expect(reach).toEqual(reach.toSorted((a, b) => b - a));
    expect(reach.slice(lastChance.turn - 1, lastChance.turn + 1)).toEqual([lastChance.score, 0]);
    expect(decisions.find(({ turn }) => turn === lastChance.turn)).toMatchObject({
      cost: lastChance.score,
      grade: 'blunder',
    });
  },
);

test('a game that could not be won has no last chance', async () => {
  const review = reviewed(roguelike, await on('first-walk', 'walker', { turns: 3 }));
  expect(review).toMatchObject({ isLost: true, lastChance: null, decisions: [] });
});

test('the costs of a game that was won come to what it left on the table, and its accuracy to what it kept', async () => {
  const match = await on('first-blood', 'walker');
  const { reach, decisions, lastChance, players } = reviewed(roguelike, match);
  const [score] = match.result.scores;
  expect([reach.at(-1), lastChance]).toEqual([score, null]);
  expect(reach[0]).toBeGreaterThan(score);
  expect(decisions.reduce((sum, { cost }) => sum + cost, 0)).toBe(reach[0] - score);
  expect(players[0].accuracy).toBeCloseTo((100 * score) / reach[0], 1);
});

test('one slip that loses the game leaves no accuracy, and is a blunder however few points were at stake', async () => {
  const bot = recordedBot('MOVE 3 0', 'MOVE 2 0', 'MOVE 4 0');
  const match = recordingOf(await play(bot, sketch('@...>'), { turns: 4, hero: { score: 24 } }));
  const { decisions, players, isLost } = reviewed(roguelike, match);
  expect(decisions).toMatchObject([{ turn: 4, better: 'MOVE 4 0', grade: 'blunder' }]);
  expect(decisions[0].cost).toBeLessThan(roguelike.review.grades.inaccuracy);
  expect([isLost, players[0].accuracy]).toEqual([true, 0]);
});

test('each better command is one that the rules carry out, and its sentence names it', async () => {
  const match = await on('two-doors', 'walker');
  const { decisions } = reviewed(roguelike, match);
  expect(decisions.length).toBeGreaterThan(0);
  for (const { turn, unit, better, command, text } of decisions) {
    const { events } = amendTurn(roguelike, match, turn, new Map([[unit, better]])).turns[turn - 1];
    expect(better).not.toBe(command);
    expect(events.map(({ type }) => type)).not.toContain('refusal');
    expect(text).toContain(better);
  }
});
