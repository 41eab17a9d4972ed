import { InputError } from '../../../formats/errors.ts';
import type { Batch, BatchResult } from '../../arena/batch.ts';
import type { Game } from '../../game/game.ts';
import { loadGame } from '../../games/registry.ts';
import { builtInBot, isBuiltIn, loadStrategy } from '../../match/built-in-bot.ts';
import type { BotEntry } from '../bots/folders.ts';
import { changedBotError, loadEntry } from '../bots/load-bot.ts';
import { joinRegistry, type ProcessRegistry, UnavailableBotError } from '../bots/processes.ts';
import { FileStamps } from '../file-stamps.ts';
import { loadGameFile } from '../game-file.ts';
import { type Entrant, playBatch } from './play-batch.ts';

export interface ThreadTask {
  batch: Batch;
  /** For each of the batch's bots, the BOT that it is on this machine. */
  bots: readonly BotEntry[];
  gameFile: string | undefined;
  registry: ProcessRegistry['cells'];
}

const loaded = new Map<string, { bot: Entrant; stamps: FileStamps }>();
let gameLoaded: Promise<unknown> | undefined;

/** One file may play both in a sandbox and outside. */
function keyOf({ source, sandbox }: BotEntry): string {
  return `${!!sandbox} ${source}`;
}

async function loadEntrant(game: Game, entry: BotEntry, fingerprint: string): Promise<Entrant> {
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
    if (gameFile) await (gameLoaded ??= loadGameFile(gameFile));
    const game = await loadGame(batch.terms.game);
    const entrants: Entrant[] = [];
    for (const { name, fingerprint } of batch.terms.bots) {
      entrants.push({ ...(await loadEntrant(game, bots[entrants.length]!, fingerprint)), name });
    }
    const result = await playBatch(game, entrants, batch);
    const edited = bots.find((bot) => loaded.get(keyOf(bot))?.stamps.changed);
    if (edited) throw changedBotError(edited.source);
    return result;
  } catch (error) {
    if (error instanceof InputError)
      return { badInput: error.message, isUnavailable: error instanceof UnavailableBotError };
    throw error;
  }
}
