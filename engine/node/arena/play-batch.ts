import { parseSeed } from '../../../formats/seed.ts';
import { type Batch, type BatchResult, listDefeats, type Outcome } from '../../arena/batch.ts';
import {
  playInFull,
  playUnrecorded,
  recordIfItFits,
  setUpMatch,
  TOO_LARGE,
} from '../../arena/play-fixture.ts';
import type { Fixture } from '../../arena/schedule.ts';
import type { Game, Strategy } from '../../game/game.ts';
import type { Bot } from '../../match/bot.ts';
import { rulesFor } from '../../match/rules.ts';

export interface Entrant extends Bot {
  /** Only a built-in bot has one. */
  makeStrategy?: () => Strategy;
}

function isWorthKeeping(
  outcome: Outcome,
  { seats }: Fixture,
  { keepBeyond, keepAll }: Batch,
  entrants: readonly Entrant[],
): boolean {
  if (keepAll) return true;
  if (!keepBeyond) return false;
  if (outcome.failures.some(Boolean)) return true;
  // The arena plays a match of built-in bots again, if it turns out to be among the worst losses.
  if (seats.every((bot) => entrants[bot]!.makeStrategy)) return false;
  // A match for one can only be judged beside the other bots' matches, so until then each is kept.
  if (seats.length === 1) return true;
  return listDefeats(outcome).some(({ player, deficit }) => deficit > keepBeyond[seats[player]!]!);
}

export async function playBatch(
  game: Game,
  entrants: readonly Entrant[],
  batch: Batch,
): Promise<BatchResult> {
  const started = performance.now();
  const { terms } = batch;
  const rules = rulesFor(game, ...terms.rules);
  const warnings: BatchResult['warnings'] = [];

  const playQuickly = ({ seats, seed }: Fixture): Outcome | undefined => {
    const makers = seats.map((bot) => entrants[bot]!.makeStrategy);
    if (seed === null || !makers.every((make) => make !== undefined)) return undefined;
    const strategies = makers.map((make) => make());
    return playUnrecorded(game, rules, parseSeed(seed), strategies);
  };

  const played: BatchResult['played'] = [];
  for (const fixture of batch.fixtures) {
    const isChecked = batch.isFirst && played.length === 0;
    const quick = isChecked || batch.keepAll ? undefined : playQuickly(fixture);
    if (quick) {
      played.push(quick);
      continue;
    }
    const match = setUpMatch(game, entrants, terms, fixture, (text, about) =>
      warnings.push({ ...about, text }),
    );
    const outcome = await playInFull(match);
    const keep = isWorthKeeping(outcome, fixture, batch, entrants);
    const replay = keep || isChecked ? await recordIfItFits(match) : undefined;
    if (keep && !replay) warnings.push(TOO_LARGE);
    played.push(keep && replay ? { ...outcome, replay: Buffer.from(replay).toString('base64') } : outcome);
  }
  return { played, warnings, elapsedMs: performance.now() - started };
}
