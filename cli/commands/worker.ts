import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { serveQueue } from '../../engine/node/arena/queue-worker.ts';
import type { BotEntry } from '../../engine/node/bots/folders.ts';
import { collect, type GameFlag, wholeNumber, withFlags } from '../support/flags.ts';
import { tell } from '../support/terminal.ts';

interface WorkerFlags extends GameFlag {
  queue: string;
  bot?: string[];
  skipBroken?: boolean;
  sandbox?: boolean;
  jobs?: number;
}

/** Here a name may be any that an arena gives, such as `bot (2)`. */
function entryOf(given: string): BotEntry {
  const [name, source] = given.split(/=(.+)/s);
  return name && source && !existsSync(given) ? { name, source } : { source: given };
}

function worker({ bot = [], ...flags }: WorkerFlags): Promise<void> {
  return serveQueue({ ...flags, bots: bot.map(entryOf), log: tell });
}

export function define(command: Command): void {
  command
    .requiredOption('--queue <url>', 'the Redis or Valkey server that the arena uses')
    .option('--bot <name=bot>', 'a bot, or a folder of bots, that it may run; may be repeated', collect)
    .option('--skip-broken', 'go on without the bots that cannot be built or started')
    .option('--sandbox', 'build and run every bot in a sandbox (default: those in a folder of entries)')
    .option('--no-sandbox', 'run every bot with your own rights')
    .option(
      '--jobs <n>',
      'how many matches to play at once (default: one for each core)',
      wholeNumber(1, 512),
    )
    .action(withFlags(worker));
}
