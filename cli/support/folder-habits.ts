import { statSync } from 'node:fs';
import { loadGame } from '../../engine/games/registry.ts';
import { reviewFiles } from '../../engine/node/review/review-files.ts';
import type { ReviewOutcome } from '../../engine/node/review/review-thread.entry.ts';
import { groupBy } from '../../engine/analysis/ledger.ts';
import { costsOf, type MatchReview } from '../../engine/analysis/review.ts';
import { type Filed, summarise } from '../../engine/analysis/summary.ts';
import type { BotHabits, HabitsReport } from '../../viewer/app/catalog.ts';

const HABITS_SHOWN = 5;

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
 * Gives the function that reports the habits in some of a server's replays, and again as each is reviewed. It takes
 * their paths by name. A file is reviewed once, unless it changes; one that cannot be reviewed is left out.
 */
export function habitReporter(
  gameFile: string | undefined,
): (paths: ReadonlyMap<string, string>, signal: AbortSignal) => AsyncGenerator<HabitsReport> {
  const known = new Map<string, { stamp: number | undefined; outcome: ReviewOutcome }>();
  return async function* (paths, signal) {
    const stamps = new Map(
      [...paths.values()].map((path) => [path, statSync(path, { throwIfNoEntry: false })?.mtimeMs]),
    );
    for (const [path, stamp] of stamps) if (known.get(path)?.stamp !== stamp) known.delete(path);
    const waiting = (): string[] => [...stamps.keys()].filter((path) => !known.has(path));
    const report = async (): Promise<HabitsReport> => {
      const reviews = [...paths].flatMap(([file, path]) => {
        const outcome = known.get(path)?.outcome;
        return outcome && 'game' in outcome ? { ...outcome, file } : [];
      });
      const left = waiting().length;
      return { total: stamps.size, left, reviewed: reviews.length, bots: await habitsByBot(reviews) };
    };
    yield report();
    for await (const outcome of reviewFiles(waiting(), { focus: {}, gameFile, signal })) {
      known.set(outcome.file, { stamp: stamps.get(outcome.file), outcome });
      yield report();
    }
  };
}
