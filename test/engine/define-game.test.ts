import { expect, test } from 'vitest';
import { defineGame } from '../../engine/game/define-game.ts';
import { verifyReplay } from '../../engine/replay/verify.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { played } from '../support/matches.ts';

const WALK = {
  id: 'walk',
  title: 'Walk',
  revision: 1,
  players: 1,
  rules: { turns: 3, firstAnswerMs: 1, answerMs: 1 },
  phases: ['walk'],
  events: { step: { unit: 'unit' } },
  outcomes: { done: 'Done' },
  apply: (board) => board.units[0].x++,
  describe: () => 'A step',
  stats: () => ({}),
  firstBoard: () => ({ width: 9, height: 1, units: [{ id: 0, player: 0, x: 0, y: 0, hp: 1 }] }),
  playTurn: (_board, _orders, emit) => emit({ type: 'step', phase: 0, unit: 0 }),
  isOver: () => false,
  judge: () => ({ winner: 0, outcome: 'done', scores: [1], stats: [{}] }),
  view: () => null,
  protocol: { writeInput: () => '\n', readLine: (command) => [{ command }] },
  bots: { walker: { summary: 'Walks.', create: () => () => ['GO'] } },
};

async function record(changes: object) {
  const game = defineGame({ ...WALK, ...changes } as never);
  const match = await played({ game, bots: ['walker'] });
  writeReplay(match);
  return { game, match };
}

test('three functions make a referee', async () => {
  const { game, match } = await record({});
  expect([match.boardAt(3).units[0].x, verifyReplay(game, match)]).toEqual([3, null]);
});

test.each([
  [{ judge: undefined }, /lacks judge/],
  [{ events: { step: { unit: 'number' } } }, /unit of a step event must be one of int/],
  [{ playTurn: (board) => board.units[0].x++ }, /changed the board without an event/],
  [{ playTurn: (_b, _o, emit) => emit({ type: 'step', phase: 'walk', unit: 0 }) }, /phase must be an index/],
  [
    { playTurn: (_b, _o, emit) => emit({ type: 'step', phase: 0, unit: 0.5 }) },
    /"unit":0.5.*of the kind "unit"/,
  ],
  [
    {
      playTurn: (_b, _o, emit) => emit({ type: 'step', phase: 0, unit: 0, more: 1 }),
      apply: (board, { more = 0 }) => (board.units[0].x += more),
    },
    /declare each field that apply reads/,
  ],
  [{ judge: () => ({ winner: 0, outcome: 'done', scores: [1] }) }, /stats in the game's verdict is missing/],
  [{ bots: { walker: { create: () => () => 'GO' } } }, /must give a list of lines/],
  [{ protocol: { readLine: (command) => ({ command }) } }, /readLine must give a list/],
])('a slip in a game is named (%#)', async (changes, message) => {
  await expect(record(changes)).rejects.toThrow(message);
});
