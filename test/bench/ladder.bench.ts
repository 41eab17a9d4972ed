import { describe, expect, test } from 'vitest';
import { HELD_OUT_OPPONENTS } from '../engine/clash/opponents/held-out.ts';
import { maker } from '../engine/clash/opponents/roster.ts';
import { series } from '../engine/clash/opponents/series.ts';
import { TUNING_OPPONENTS } from '../engine/clash/opponents/tuning.ts';

/** No weight was fitted on these seeds. */
const FIRST_SEED = 900_001;
const TIMEOUT_MS = 30 * 60_000;

const PAIRINGS = [
  { bot: 'tactician', opponent: 'author', matches: 400, target: 0.95 },
  ...['random', 'brawler', 'hunter'].map((opponent) => ({
    bot: 'tactician',
    opponent,
    matches: 100,
    target: 0.9,
  })),
  { bot: 'boss', opponent: 'author', matches: 400, target: 0.99 },
  { bot: 'boss', opponent: 'tactician', matches: 400, target: 0.9 },
  ...Object.keys(HELD_OUT_OPPONENTS).map((opponent) => ({
    bot: 'boss',
    opponent,
    matches: 400,
    target: 0.85,
  })),
  ...Object.keys(TUNING_OPPONENTS).map((opponent) => ({ bot: 'boss', opponent, matches: 100, target: 0.85 })),
];

describe('the Clash of Bots ladder', { timeout: TIMEOUT_MS }, () => {
  test.each(PAIRINGS)('$bot against $opponent', ({ bot, opponent, matches, target }) => {
    const { wins, draws, losses, lead } = series(maker(bot), maker(opponent), {
      seeds: matches / 2,
      firstSeed: FIRST_SEED,
    });
    console.log(
      `${bot} against ${opponent}: ${wins} won, ${draws} drawn, ${losses} lost, lead ${lead.toFixed(1)}`,
    );
    expect(wins / matches).toBeGreaterThanOrEqual(target);
  });
});
