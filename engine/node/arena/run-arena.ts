import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { parseSeed } from '../../../formats/seed.ts';
import { version } from '../../../package.json';
import type { Batch, Keep, Terms, Warning } from '../../arena/batch.ts';
import { setUpMatch, TOO_LARGE, writeIfItFits } from '../../arena/play-fixture.ts';
import { type Fixture, Schedule } from '../../arena/schedule.ts';
import { repeatWarning, type ReportPage } from '../../arena/sentences.ts';
import type { ArenaSummary } from '../../arena/summary.ts';
import { Tally } from '../../arena/tally.ts';
import type { Game } from '../../game/game.ts';
import { drawSeed } from '../../game/random.ts';
import { builtInBot, isBuiltIn } from '../../match/built-in-bot.ts';
import { record } from '../../match/match.ts';
import { resolveRules } from '../../match/rules.ts';
import type { BotEntry } from '../bots/folders.ts';
import type { Contest } from '../contest/contest.ts';
import { isContest, openGame } from '../game-file.ts';
import { type BatchRunner, dispatch } from './dispatch.ts';
import { ArenaFolder } from './folder.ts';
import { rulesFingerprint } from './manifest.ts';
import { type ArenaOptions, checkOptions, planSeating } from './options.ts';
import { findNamesakes, listApplicants, loadRoster, withoutEarlierSkipped } from './roster.ts';
import { Threads } from './threads.ts';

/** Early in a run, most of the losses that are the worst so far are soon overtaken, so recording them waits. */
const RECORD_EVERY_MS = 5000;
/** So that one slow match does not leave the other threads idle. */
const BATCHES_PER_THREAD = 8;

/** An arena that is ready to play. */
interface Run {
  game: Game | Contest;
  bots: readonly BotEntry[];
  terms: Terms;
  tally: Tally;
  folder: ArenaFolder | undefined;
  keep: Keep;
}

async function openRunner(options: ArenaOptions, { game, bots, terms, tally }: Run): Promise<BatchRunner> {
  const { queue, jobs = availableParallelism(), gameFile, onWarning } = options;
  if (queue !== undefined)
    return (await import('./queue-runner.ts')).openQueueRunner(queue, terms, onWarning);
  const onlyBuiltIns = bots.every(({ source }) => isBuiltIn(game, source));
  const threads = new Threads(Math.min(jobs, tally.schedule.length - tally.played), gameFile, onlyBuiltIns);
  return {
    capacity: jobs * BATCHES_PER_THREAD,
    play: (batch) => threads.play(batch, bots),
    close: () => threads.close(),
  };
}

/**
 * Records the worst losses among built-in bots by playing them again. Those bots are deterministic, and a recorded
 * match costs as much as dozens of quick ones. What an interrupted run leaves unrecorded, the resumed one records.
 */
async function recordLosses({ game, bots, terms, tally, folder }: Run, tooLarge: Set<number>): Promise<void> {
  if (isContest(game)) return;
  for (const match of folder!.lossesWithoutReplay()) {
    const fixture = tally.schedule.at(match - 1);
    if (tooLarge.has(match) || !fixture.seats.every((bot) => isBuiltIn(game, bots[bot]!.source))) continue;
    const seated = fixture.seats.map((bot) => ({
      ...builtInBot(game, bots[bot]!.source),
      name: tally.names[bot]!,
    }));
    const replay = await writeIfItFits(
      record(setUpMatch(game, seated, terms, { ...fixture, seats: [...seated.keys()] })),
    );
    if (replay) folder!.addLoss(match, replay);
    else tooLarge.add(match);
    // Lets Ctrl-C through.
    await setImmediate();
  }
}

async function playRest(options: ArenaOptions, run: Run): Promise<void> {
  const { terms, tally, folder, keep } = run;
  const { schedule } = tally;
  const warned = new Set<string>();
  const warn = ({ kind, bot, text }: Warning): void => {
    if (!warned.has(`${kind} ${bot}`)) options.onWarning?.(text);
    warned.add(`${kind} ${bot}`);
  };
  const tooLarge = new Set<number>();
  let recordedAt = performance.now();
  const report = (): void =>
    options.onProgress?.({
      played: tally.played,
      total: schedule.length,
      summary: () => tally.summary(),
      seed: `${schedule.plan.seed}`,
    });
  let batches = 0;
  const batchOf = (fixtures: Fixture[]): Batch => ({
    terms,
    fixtures,
    isFirst: batches++ === 0,
    keepAll: keep === 'all',
    keepBeyond: keep === 'losses' ? terms.bots.map((_, bot) => tally.worst.threshold(bot)) : undefined,
  });

  const runner = await openRunner(options, run);
  try {
    report();
    for await (const { played, warnings } of dispatch(runner, schedule, tally.played, batchOf)) {
      for (const outcome of played) {
        if (tally.isDone) break;
        const entry = tally.add(outcome);
        folder?.add(entry, outcome.replay);
      }
      warnings.forEach(warn);
      // A finished run is never resumed, so its last results wait for their replays.
      if (!tally.isDone) folder?.flush();
      if (keep === 'losses' && (tally.isDone || performance.now() - recordedAt >= RECORD_EVERY_MS)) {
        await recordLosses(run, tooLarge);
        if (tooLarge.size > 0) warn(TOO_LARGE);
        recordedAt = performance.now();
      }
      if (tally.isDone) folder?.flush();
      report();
      if (tally.isDone) break;
    }
  } finally {
    await runner.close();
  }
}

export async function playArena(
  given: ArenaOptions,
  openReport: (options: ArenaOptions) => Promise<ReportPage>,
): Promise<ArenaSummary> {
  const name = typeof given.game === 'string' ? given.game : given.game.id;
  const { game, gameFile, fingerprint: gameFingerprint } = await openGame(name, given.gameFile);
  const options = { ...given, gameFile };
  const { matches, maps, sprt, dir, timeScale = 1, onWarning } = options;
  checkOptions(game, options);
  const givenSeed = options.seed === undefined ? undefined : parseSeed(options.seed);
  const overrides = [options.rules ?? []].flat() as Terms['rules'];
  const rules = resolveRules(game, ...overrides);
  const applicants = listApplicants(game, options);
  // Once before the bots are built, which may take minutes, and once after.
  planSeating(game, applicants, options);
  const loaded = await loadRoster(game, applicants, options);
  planSeating(game, loaded.bots, options);

  const folder =
    dir === undefined ? undefined : new ArenaFolder(dir, game, await openReport(options), onWarning);
  try {
    const earlier = folder?.earlier;
    const { bots, skipped } = withoutEarlierSkipped(loaded, earlier?.skipped ?? [], options);
    const terms: Terms = {
      version,
      game: game.id,
      edition: rulesFingerprint(game, gameFingerprint),
      rules: overrides,
      timeScale: timeScale === Infinity ? null : timeScale,
      bots: bots.map(({ name, fingerprint, folderHash }) => ({ name, fingerprint, folderHash })),
    };
    const seed = givenSeed ?? (earlier ? BigInt(earlier.seed) : drawSeed());
    const keep = folder ? (options.keep ?? earlier?.keep ?? 'losses') : 'none';
    const seating = planSeating(game, bots, options);
    const [names, namesakes] = [bots.map(({ name }) => name), findNamesakes(bots)];
    const tally = new Tally(game, new Schedule({ ...seating, matches, seed, maps }), names, sprt);
    tally.roster = { ...(options.skipBroken && { skipped }), ...(namesakes.length > 0 && { namesakes }) };
    const plan = { rules, seed: String(seed), matches, maps, sprt, keep, against: seating.opponents };
    await folder?.resume({ ...terms, ...plan, skipped: skipped.map(({ name }) => name) }, tally);
    if (!tally.isDone) await playRest(options, { game, bots, terms, tally, folder, keep });
    const summary = folder?.writeReport() ?? tally.summary();
    const repeats = repeatWarning(summary);
    if (repeats) onWarning?.(repeats);
    return summary;
  } finally {
    folder?.close();
  }
}
