import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { serveQueue, type WorkerOptions } from '../../engine/node/arena/queue-worker.ts';
import type { BotEntry } from '../../engine/node/bots/folders.ts';
import { addRosterFlags, collect, type GameFlag, withFlags } from '../support/flags.ts';
import { tell } from '../support/terminal.ts';

/** Here a name may be any that an arena gives, such as `bot (2)`. */
function parseEntry(given: string): BotEntry {
  const [name, source] = given.split(/=(.+)/s);
  return name && source && !existsSync(given) ? { name, source } : { source: given };
}

function worker({ bot = [], ...flags }: WorkerOptions & GameFlag & { bot?: string[] }): Promise<void> {
  return serveQueue({
    ...flags,
    gameFile: flags.gameFile ?? flags.contestFile,
    bots: bot.map(parseEntry),
    log: tell,
  });
}

export function define(command: Command): void {
  command
    .requiredOption('--queue <url>', 'the Redis or Valkey server that the arena uses')
    .option('--bot <name=bot>', 'a bot, or a folder of bots, that it may run; may be repeated', collect);
  addRosterFlags(command).action(withFlags(worker));
}
