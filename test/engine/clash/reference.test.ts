import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { author } from '../../../engine/games/clash/bots/author.ts';
import { clash } from '../../../engine/games/clash/game.ts';
import { boardAt } from '../../../engine/replay/board-at.ts';
import { playMatch } from '../../../engine/match/play.ts';
import { referenceData } from '../../support/reference.ts';

const asRecorded = ({ units }) =>
  units.map(({ x, y, player, hp }) => [x, y, player, hp]).sort((a, b) => a[1] - b[1] || a[0] - b[0]);

test.each(referenceData('clash/matches.jsonl.gz'))(
  'the published match with seed $seed agrees in every input and board',
  async ({ seed, start, turns, robots, hp }) => {
    const inputs: string[][] = turns.map(() => []);
    const recordedBot = (player: number) => ({
      name: 'recordedBot',
      start: () => ({
        ask: (question) => {
          inputs[question.turn - 1].push(
            createHash('sha256').update(question.input()).digest('hex').slice(0, 16),
          );
          return { lines: turns[question.turn - 1].output[player] };
        },
      }),
    });
    const replay = await playMatch({ game: clash, seed, bots: [recordedBot(0), recordedBot(1)] }).finish();

    expect(asRecorded(boardAt(replay, 0))).toEqual(start);
    expect(inputs).toEqual(turns.map((turn) => turn.inputSha256));
    expect(replay.turns.map(({ turn }) => asRecorded(boardAt(replay, turn)))).toEqual(
      turns.map(({ board }) => board),
    );
    expect(replay.result?.stats).toEqual(
      [0, 1].map((player) => ({ robots: robots[player], hp: hp[player] })),
    );
  },
);

test('the published crowded turns agree', () => {
  for (const { robots, after } of referenceData('clash/turns.jsonl.gz')) {
    const units = robots.map(([x, y, player, hp], id) => ({ id, player, x, y, hp }));
    const from = { board: { width: 15, height: 15, units }, position: 0 };
    const referee = clash.createReferee({ rules: clash.rules, seed: 0n, from });
    const inIdOrder = { turn: 1, answers: [0, 1].map(() => ({ orders: [], asked: true })), events: [] };
    referee.resolve(referee.begin(inIdOrder).map((ids) => ids.map((id) => robots[id][4])));

    const survivors = new Map(referee.board().units.map(({ id, x, y, hp }) => [id, [x, y, hp]]));
    expect(
      units.map(({ id }) => survivors.get(id) ?? null),
      JSON.stringify(robots),
    ).toEqual(after);
  }
});

test('author agrees with at least 99% of the published decisions', () => {
  const decisions = referenceData('clash/author-decisions.jsonl.gz');
  const agreed = decisions.filter(({ view, command }) => author(view) === command);
  expect(agreed.length / decisions.length).toBeGreaterThanOrEqual(0.99);
});
