import { expect, test } from 'vitest';
import { boardAt } from '../../../engine/replay/board-at.ts';
import { heroOf } from '../../../engine/games/roguelike/board.ts';
import { referenceData } from '../../support/reference.ts';
import { play, recordedBot } from './support.ts';

test.each(referenceData('roguelike/games.jsonl.gz'))(
  'reference game %# ($distance, $outcome) agrees turn by turn',
  async ({ map, distance, plan, hero, outcome, score, hp, mp, turns }) => {
    const replay = await play(recordedBot(plan), map, { distance });
    const trace = replay.turns.map(({ turn }) => {
      const board = boardAt(replay, turn);
      const { x, y, hp } = heroOf(board);
      return [x, y, hp, board.mp, board.score];
    });
    expect(trace).toEqual(hero);
    expect(replay.turns).toHaveLength(turns);
    expect(replay.result).toMatchObject({ outcome, scores: [score], stats: [{ score, hp, mp }] });
  },
);
