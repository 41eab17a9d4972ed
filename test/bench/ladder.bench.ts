import { describe, expect, test } from 'vitest';
import { CLASH_RULES } from '../../engine/games/clash/rules.ts';
import { HELD_OUT_OPPONENTS } from '../engine/clash/opponents/held-out.ts';
import { maker } from '../engine/clash/opponents/roster.ts';
import { series } from '../engine/clash/opponents/series.ts';
import { TUNING_OPPONENTS } from '../engine/clash/opponents/tuning.ts';

/** No weight was fitted on these seeds. */
const FIRST_SEED = 900_001;

const PAIRINGS = [
  { bot: 'tactician', opponent: 'author', matches: 400, leastShare: 0.95 },
  ...['random', 'brawler', 'hunter'].map((opponent) => ({
    bot: 'tactician',
    opponent,
    matches: 100,
    leastShare: 0.9,
  })),
  { bot: 'boss', opponent: 'author', matches: 400, leastShare: 0.99 },
  { bot: 'boss', opponent: 'tactician', matches: 400, leastShare: 0.9 },
  ...Object.keys(HELD_OUT_OPPONENTS).map((opponent) => ({
    bot: 'boss',
    opponent,
    matches: 400,
    leastShare: 0.85,
  })),
  ...Object.keys(TUNING_OPPONENTS).map((opponent) => ({
    bot: 'boss',
    opponent,
    matches: 40,
    leastShare: 0.85,
  })),
];

describe('the Clash of Bots ladder', () => {
  test.each(PAIRINGS)('$bot against $opponent', ({ bot, opponent, matches, leastShare }) => {
    const { wins, draws, losses, lead } = series(maker(bot), maker(opponent), {
      seeds: matches / 2,
      firstSeed: FIRST_SEED,
    });
    console.log(
      `${bot} against ${opponent}: ${wins} won, ${draws} drawn, ${losses} lost, lead ${lead.toFixed(1)}`,
    );
    expect(wins / matches).toBeGreaterThanOrEqual(leastShare);
  });
});

/** Processor time, since the clock would also count whatever else the machine is doing. */
function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

test("the boss's thinking time", () => {
  const times = [];
  const timedBoss = () => {
    const decide = maker('boss')();
    return (view) => {
      const start = cpuMs();
      const lines = decide(view);
      times.push(cpuMs() - start);
      return lines;
    };
  };
  series(timedBoss, maker('tactician'), { seeds: 10, firstSeed: FIRST_SEED });
  times.sort((a, b) => a - b);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  const [slow, worst] = [times[Math.floor(times.length * 0.99)], times.at(-1)];
  console.log(
    `boss, ms a turn: mean ${mean.toFixed(1)}, 99% within ${slow.toFixed(1)}, worst ${worst.toFixed(1)}, time limit ${CLASH_RULES.answerMs}`,
  );
});
