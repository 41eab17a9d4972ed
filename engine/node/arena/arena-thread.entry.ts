import { InputError } from '../../../formats/errors.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { parseSeed } from '../../../formats/seed.ts';
import { type Batch, type BatchResult, listDefeats, type Outcome } from '../../arena/batch.ts';
import {
  outcomeOf,
  playInFull,
  playUnrecorded,
  recordIfItFits,
  setUpMatch,
  TOO_LARGE,
} from '../../arena/play-fixture.ts';
import type { Fixture } from '../../arena/schedule.ts';
import type { Game, GameSetup, Strategy } from '../../game/game.ts';
import { builtInBot, isBuiltIn, loadStrategy } from '../../match/built-in-bot.ts';
import { resolveRules } from '../../match/rules.ts';
import type { BotEntry } from '../bots/folders.ts';
import { changedBotError, loadEntry } from '../bots/load-bot.ts';
import { joinRegistry, type ProcessRegistry, UnavailableBotError } from '../bots/processes.ts';
import type { Contest } from '../contest/contest.ts';
import type { ContestBot } from '../contest/run-referee.ts';
import { FileStamps } from '../file-stamps.ts';
import { isContest, type OpenedGame, openGame } from '../game-file.ts';
import { rulesFingerprint } from './manifest.ts';

interface Entrant extends ContestBot {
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

async function playBatch(game: Game, entrants: readonly Entrant[], batch: Batch): Promise<BatchResult> {
  const started = performance.now();
  const { terms } = batch;
  const rules = resolveRules(game, ...terms.rules);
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

async function playContestBatch(
  contest: Contest,
  entrants: readonly Entrant[],
  batch: Batch,
): Promise<BatchResult> {
  const started = performance.now();
  const { playContest } = await import('../contest/play-contest.ts');
  const { played, warnings }: Omit<BatchResult, 'elapsedMs'> = { played: [], warnings: [] };
  for (const fixture of batch.fixtures) {
    const match = await playContest(contest, {
      bots: fixture.seats.map((bot) => entrants[bot]!),
      seed: parseSeed(fixture.seed!),
      timeScale: batch.terms.timeScale ?? Infinity,
      onWarning: (text) => warnings.push({ kind: 'picture', text }),
    });
    const outline = await match.outline();
    const outcome = outcomeOf(outline, outline.result!);
    const replay = isWorthKeeping(outcome, fixture, batch, entrants) && writeReplay(await match.replay());
    played.push(replay ? { ...outcome, replay: Buffer.from(replay).toString('base64') } : outcome);
  }
  return { played, warnings, elapsedMs: performance.now() - started };
}

export interface ThreadTask {
  batch: Batch;
  /** For each of the batch's bots, the BOT that it is on this machine. */
  bots: readonly BotEntry[];
  gameFile: string | undefined;
  registry: ProcessRegistry['cells'];
}

const loaded = new Map<string, { bot: Entrant; stamps: FileStamps }>();
const games: Record<string, Promise<OpenedGame>> = {};

/** One file may play both in a sandbox and outside. */
function keyOf({ source, sandbox, cwd }: BotEntry): string {
  return `${!!sandbox} ${!!cwd} ${source}`;
}

async function loadEntrant(game: GameSetup, entry: BotEntry, fingerprint: string): Promise<Entrant> {
  const { source } = entry;
  if (isBuiltIn(game, source))
    return { ...builtInBot(game, source), makeStrategy: loadStrategy(game, source) };
  const known = loaded.get(keyOf(entry));
  if (known) return known.bot;
  const bot = await loadEntry(game, entry).catch((error: unknown) => {
    throw error instanceof InputError ? new UnavailableBotError(error.message) : error;
  });
  if (bot.fingerprint() !== fingerprint) throw changedBotError(source);
  const stamps = new FileStamps(bot.runsInPlace ? bot.files : []);
  loaded.set(keyOf(entry), { bot, stamps });
  return bot;
}

/** An error loses its class on the way out of a thread, so bad input comes back as a value. */
export default async function run(
  task: ThreadTask,
): Promise<BatchResult | { badInput: string; isUnavailable: boolean }> {
  const { batch, bots, gameFile, registry } = task;
  joinRegistry(registry);
  try {
    const { game, fingerprint } = await (games[batch.terms.game] ??= openGame(batch.terms.game, gameFile));
    if (isContest(game) && rulesFingerprint(game, fingerprint) !== batch.terms.edition)
      throw changedBotError(gameFile!);
    const entrants: Entrant[] = [];
    for (const bot of batch.terms.bots) {
      entrants.push({
        ...(await loadEntrant(game, bots[entrants.length]!, bot.fingerprint)),
        name: bot.name,
      });
    }
    const result = await (isContest(game)
      ? playContestBatch(game, entrants, batch)
      : playBatch(game, entrants, batch));
    const edited = bots.find((bot) => loaded.get(keyOf(bot))?.stamps.changed);
    if (edited) throw changedBotError(edited.source);
    return result;
  } catch (error) {
    if (error instanceof InputError)
      return { badInput: error.message, isUnavailable: error instanceof UnavailableBotError };
    throw error;
  }
}
