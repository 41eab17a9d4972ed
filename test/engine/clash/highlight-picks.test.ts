import { expect, test } from 'vitest';
import { clash } from '../../../engine/games/clash/game.ts';
import { TurnFacts } from '../../../engine/games/clash/turn-facts.ts';
import { playMatch } from '../../../engine/match/play.ts';
import { findHighlights } from '../../../engine/analysis/highlights.ts';
import { recordingOf } from '../../support/matches.ts';

test('in 12 even matches, the top three show kills, and the turn that moved the lead most', async () => {
  let [withoutKills, withoutSwing] = [0, 0];
  for (let seed = 1; seed <= 12; seed++) {
    const played = playMatch({ game: clash, bots: ['tactician', 'tactician'], seed, timings: false });
    const match = recordingOf(await played.finish());
    const turns = match.turns.map((turn) => new TurnFacts(match, turn));
    const hasKill = (turn: number) =>
      turns[turn - 1].all('death').some(({ unit, by }) => !turns[turn - 1].areFriends(unit, by));
    const swings = turns.map((facts) =>
      Math.abs(facts.all('death').reduce((sum, { unit }) => sum + (facts.robot(unit).player ? 1 : -1), 0)),
    );
    const picks = findHighlights(match, 3);
    expect(picks.length).toBeGreaterThan(0);
    withoutKills += picks.filter(({ to }) => !hasKill(to)).length;
    withoutSwing += Number(
      !picks.some(({ from, to }) => swings.slice(from - 1, to).includes(Math.max(...swings))),
    );
  }
  expect(withoutKills).toBe(0);
  expect(withoutSwing).toBeLessThanOrEqual(3);
});
