import { InputError } from '../../../formats/errors.ts';
import type { Batch, BatchResult } from '../../arena/batch.ts';
import type { Game } from '../../game/game.ts';
import { loadGame } from '../../games/registry.ts';
import { builtInBot, isBuiltIn, strategyMaker } from '../../match/built-in-bot.ts';
import { loadEntry } from '../bots/load-bot.ts';
import type { ProcessRegistry } from '../bots/process-registry.ts';
import { joinRegistry } from '../bots/process-tree.ts';
import { FileStamps } from '../file-stamps.ts';
import { loadGameFile } from '../game-file.ts';
import { type Entrant, playBatch } from './play-batch.ts';

export interface ThreadTask {
  batch: Batch;
  /** For each of the batch's bots, the BOT that it is on this machine. */
  sources: readonly string[];
  gameFile: string | undefined;
  registry: ProcessRegistry['cells'];
}

const loaded = new Map<string, { bot: Entrant; stamps: FileStamps }>();
let gameLoaded: Promise<unknown> | undefined;

async function entrantOf(game: Game, source: string, fingerprint: string): Promise<Entrant> {
  if (isBuiltIn(game, source))
    return { ...builtInBot(game, source), makeStrategy: strategyMaker(game, source) };
  const known = loaded.get(source);
  if (known) return known.bot;
  const bot = await loadEntry(game, { source });
  if (bot.fingerprint() !== fingerprint) throw changed(source);
  loaded.set(source, { bot, stamps: new FileStamps(bot.runsInPlace ? bot.files : []) });
  return bot;
}

function changed(source: string): InputError {
  return new InputError(`${source} has changed since it was loaded. Start again.`);
}

/** An error loses its class on the way out of a thread, so bad input comes back as a value. */
export default async function run(task: ThreadTask): Promise<BatchResult | { badInput: string }> {
  const { batch, sources, gameFile, registry } = task;
  joinRegistry(registry);
  try {
    if (gameFile) await (gameLoaded ??= loadGameFile(gameFile));
    const game = await loadGame(batch.terms.game);
    const entrants: Entrant[] = [];
    for (const { name, fingerprint } of batch.terms.bots) {
      entrants.push({ ...(await entrantOf(game, sources[entrants.length]!, fingerprint)), name });
    }
    const result = await playBatch(game, entrants, batch);
    const edited = sources.find((source) => loaded.get(source)?.stamps.changed);
    if (edited) throw changed(edited);
    return result;
  } catch (error) {
    if (error instanceof InputError) return { badInput: error.message };
    throw error;
  }
}
