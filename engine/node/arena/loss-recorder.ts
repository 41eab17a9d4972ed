import { setImmediate } from 'node:timers/promises';
import type { Terms, Warning } from '../../arena/batch.ts';
import { checkedReplay, setUpMatch, TOO_LARGE } from '../../arena/play-fixture.ts';
import type { Tally } from '../../arena/tally.ts';
import type { Game } from '../../game/game.ts';
import { builtInBot, isBuiltIn } from '../../match/built-in-bot.ts';
import type { ArenaFolder } from './folder.ts';

/** Early in a run, most of the losses that are the worst so far are soon overtaken. */
const WAIT_MS = 5000;

/**
 * Records the worst losses among built-in bots by playing them again. Those bots are deterministic, and a recorded
 * match costs as much as dozens of quick ones.
 */
export class LossRecorder {
  private readonly tried = new Set<number>();
  private lastRun = performance.now();

  constructor(
    private readonly game: Game,
    private readonly sources: readonly string[],
    private readonly terms: Terms,
    private readonly tally: Tally,
    private readonly folder: ArenaFolder,
  ) {}

  /** Call after each batch. What an interrupted run leaves unrecorded, the resumed one records. */
  async catchUp(warn: (warning: Warning) => void): Promise<void> {
    const { game, sources, terms, tally, folder, tried } = this;
    if (!tally.isDone && performance.now() - this.lastRun < WAIT_MS) return;
    const isRepeatable = (match: number): boolean =>
      tally.schedule.at(match - 1).seats.every((bot) => isBuiltIn(game, sources[bot]!));
    const missing = folder.lossesWithoutReplay().filter((match) => !tried.has(match) && isRepeatable(match));
    for (const match of missing) {
      const fixture = tally.schedule.at(match - 1);
      const bots = fixture.seats.map((bot) => ({
        ...builtInBot(game, sources[bot]!),
        name: tally.names[bot]!,
      }));
      const seats = [...bots.keys()];
      const replay = await checkedReplay(setUpMatch(game, bots, terms, { ...fixture, seats }));
      if (replay) folder.addLoss(match, replay);
      else warn(TOO_LARGE);
      tried.add(match);
      // Lets Ctrl-C through.
      await setImmediate();
    }
    this.lastRun = performance.now();
  }
}
