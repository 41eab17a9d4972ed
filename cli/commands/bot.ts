import type { Command } from 'commander';
import { InputError } from '../../formats/errors.ts';
import { print, table } from '../support/terminal.ts';

async function runBot(id: string, name: string | undefined): Promise<void> {
  const game = await (await import('../../engine/games.ts')).loadGame(id);
  if (name === undefined)
    return print(table(Object.entries(game.bots).map(([key, bot]) => [key, bot.summary])));
  const { strategyMaker } = await import('../../engine/match/built-in-bot.ts');
  const { stdinLines, writeNow } = await import('../../engine/node/stdio.ts');
  const decide = strategyMaker(game, name)();
  if (!game.protocol.readInput)
    throw new InputError(`${game.title} has no readInput, so its bots cannot run as processes.`);
  // Listeners would never run while we block on stdin, and would keep the signals from ending us.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.removeAllListeners(signal);
  const nextLine = stdinLines();
  for (let view: unknown; ;) {
    view = game.protocol.readInput(nextLine, view);
    writeNow(
      1,
      decide(view)
        .map((line) => `${line}\n`)
        .join(''),
    );
  }
}

export function register(program: Command): void {
  program
    .command('bot')
    .description('run a built-in bot on stdin and stdout, or list them')
    .argument('<game>', 'the id of the game')
    .argument('[name]', 'the bot, with any options, such as solver:nodes=5000')
    .action(runBot);
}
