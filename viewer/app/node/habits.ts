import { statSync } from 'node:fs';
import { loadGame } from '../../../engine/games/registry.ts';
import { reviewFiles } from '../../../engine/node/review/review-files.ts';
import type { ReviewOutcome } from '../../../engine/node/review/review-thread.entry.ts';
import { groupBy } from '../../../engine/lists.ts';
import { costsOf, type MatchReview } from '../../../engine/analysis/review.ts';
import { type Filed, summarise } from '../../../engine/analysis/summary.ts';
import { messageOf } from '../../../formats/errors.ts';
import type { BotHabits, HabitsReport } from '../routes.ts';

const HABITS_SHOWN = 5;
/** Reviews stop when no page has asked about them for this long. */
const UNWANTED_MS = 3000;

async function habitsByBot(reviews: Filed<MatchReview>[]): Promise<BotHabits[]> {
  const bots: BotHabits[] = [];
  for (const [id, own] of groupBy(reviews, ({ game }) => game)) {
    const game = await loadGame(id);
    const scale = costsOf(game);
    const { players, habits } = summarise(own, scale);
    for (const { name, accuracy, matches } of players) {
      const costliest = habits.filter((habit) => habit.name === name).slice(0, HABITS_SHOWN);
      bots.push({ game: game.title, currency: scale.currency, name, accuracy, matches, habits: costliest });
    }
  }
  return bots.sort((a, b) => b.matches - a.matches);
}

/**
 * Gives the function that reports the habits found so far in some replays, by name, and has the others reviewed.
 * A file is reviewed once, unless it changes; one that cannot be reviewed is left out.
 */
export function habitReporter(
  gameFile: string | undefined,
): (paths: ReadonlyMap<string, string>) => Promise<HabitsReport> {
  const known = new Map<string, { stamp: number | undefined; outcome: ReviewOutcome }>();
  const jobs = new Map<string, { timer: NodeJS.Timeout; problem?: string }>();
  const stampOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

  const startJob = (key: string, files: string[]): void => {
    const [stop, stamps] = [new AbortController(), files.map(stampOf)];
    const end = (): void => {
      clearTimeout(job.timer);
      jobs.delete(key);
      stop.abort();
    };
    const job: { timer: NodeJS.Timeout; problem?: string } = { timer: setTimeout(end, UNWANTED_MS) };
    const review = async (): Promise<void> => {
      for await (const outcome of reviewFiles(files, { focus: {}, gameFile, signal: stop.signal }))
        known.set(outcome.file, { stamp: stamps[files.indexOf(outcome.file)], outcome });
    };
    jobs.set(key, job);
    review().then(end, (error: unknown) => (job.problem = messageOf(error)));
  };

  return async (paths) => {
    const files = [...new Set(paths.values())];
    const waiting = files.filter((path) => !known.has(path) || known.get(path)!.stamp !== stampOf(path));
    const key = files.join('\n');
    if (waiting.length > 0 && !jobs.has(key)) startJob(key, waiting);
    const job = jobs.get(key);
    job?.timer.refresh();
    const reviews = [...paths].flatMap(([file, path]) => {
      const outcome = waiting.includes(path) ? undefined : known.get(path)!.outcome;
      return outcome && 'game' in outcome ? { ...outcome, file } : [];
    });
    const counts = { total: files.length, left: job?.problem ? 0 : waiting.length, reviewed: reviews.length };
    return { ...counts, bots: await habitsByBot(reviews), problem: job?.problem };
  };
}
