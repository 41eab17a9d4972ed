import { type Command, InvalidArgumentError } from 'commander';
import { gameFileOf, wholeNumber } from '../support/options.ts';
import { tell } from '../support/terminal.ts';

interface WorkerFlags {
  queue: string;
  bot?: Map<string, string>;
  jobs?: number;
}

function namedBot(text: string, earlier = new Map<string, string>()): Map<string, string> {
  const [name, source] = text.split(/=(.*)/s);
  if (!name || !source) throw new InvalidArgumentError('Give NAME=BOT, such as mine=mine.py.');
  if (earlier.has(name)) throw new InvalidArgumentError('Give each bot a name of its own.');
  return earlier.set(name, source);
}

export function register(program: Command): void {
  const command = program
    .command('worker')
    .description("play an arena's matches on this machine")
    .requiredOption('--queue <url>', 'the Redis or Valkey server that the arena uses')
    .option('--bot <name=bot>', 'a bot that it may run besides the built-in ones; may be repeated', namedBot)
    .option(
      '--jobs <n>',
      'how many matches to play at once (default: one for each core)',
      wholeNumber(1, 512),
    )
    .action(async ({ queue, bot = new Map<string, string>(), jobs }: WorkerFlags) => {
      const { serveQueue } = await import('../../engine/node/arena/queue-worker.ts');
      await serveQueue({ queue, bots: bot, jobs, gameFile: gameFileOf(command), log: tell });
    });
}
