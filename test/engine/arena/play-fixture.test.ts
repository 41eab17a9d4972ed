import { expect, test } from 'vitest';
import { playInFull, playUnrecorded } from '../../../engine/arena/play-fixture.ts';
import { clash } from '../../../engine/games/clash/game.ts';
import { loadStrategy } from '../../../engine/match/built-in-bot.ts';
import { playMatch } from '../../../engine/match/play.ts';

const minds = (bots: string[]) => bots.map((bot) => loadStrategy(clash, bot)());

test.each([1n, -2n, 3n])('an unrecorded match on seed %s ends as the recorded one does', async (seed) => {
  const bots = ['random', 'hunter'];
  const { winner, outcome, scores } = (await playMatch({ game: clash, bots, seed }).finish()).result!;
  expect(playUnrecorded(clash, clash.rules, seed, minds(bots))).toMatchObject({
    winner,
    outcome,
    scores,
    turns: 100,
  });
});

test('a match has one hash however it is played, and another seed or command gives another', async () => {
  const hashOf = (seed: bigint, ...bots: string[]) =>
    playUnrecorded(clash, clash.rules, seed, minds(bots))!.hash;
  const full = await playInFull(playMatch({ game: clash, bots: ['random', 'hunter'], seed: 1n }));
  expect(hashOf(1n, 'random', 'hunter')).toBe(full.hash);
  const hashes = Array.from({ length: 100 }, (_, seed) => hashOf(1n, `random:seed=${seed}`, 'guard'));
  expect(new Set([...hashes, hashOf(1n, 'guard', 'guard'), hashOf(2n, 'guard', 'guard')]).size).toBe(102);
});

test.each([[['GUARD']], [['GUARD', 'JUMP']]])(
  'the wrong answer %j is left to the full match loop',
  (lines) => {
    expect(playUnrecorded(clash, clash.rules, 1n, [() => lines, ...minds(['guard'])])).toBeUndefined();
  },
);
