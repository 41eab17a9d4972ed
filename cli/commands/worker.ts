import { existsSync } from 'node:fs';
import { serveQueue } from '../../engine/node/arena/queue-worker.ts';
import type { BotEntry } from '../../engine/node/bots/folders.ts';
import { tell } from '../support/terminal.ts';
import type { GameFlag } from '../usage/flags.ts';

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

export function worker({ bot = [], ...flags }: WorkerFlags): Promise<void> {
  return serveQueue({ ...flags, bots: bot.map(entryOf), log: tell });
}
