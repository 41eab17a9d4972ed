import type { Command } from 'commander';
import { loadStrategy } from '../../engine/match/built-in-bot.ts';
import { openGameWithRules } from '../../engine/node/game-file.ts';
import { stdinLines, writeNow } from '../../engine/node/stdio.ts';
import { InputError } from '../../formats/errors.ts';
import { withFlags } from '../support/flags.ts';
import { dieOnSignals } from '../support/signals.ts';
import { print, table } from '../support/terminal.ts';

async function bot(id: string, name: string | undefined): Promise<void> {
  const game = await openGameWithRules(id);
  if (name === undefined)
    return print(table(Object.entries(game.bots).map(([key, bot]) => [key, bot.summary])));
  const decide = loadStrategy(game, name)((line) => writeNow(2, `${line}\n`));
  if (!game.protocol.readInput)
    throw new InputError(`${game.title} has no readInput, so its bots cannot run as processes.`);
  dieOnSignals();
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

export function define(command: Command): void {
  command
    .argument('<game>', 'the id of the game')
    .argument('[name]', 'the bot, with any options, such as solver:nodes=5000')
    .action(withFlags(bot));
}
