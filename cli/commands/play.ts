import { type Command, Option } from 'commander';
import { addRecordFlags, addRuleFlags } from '../support/match-flags.ts';
import { gameFileOf, wholeNumber } from '../support/options.ts';
import type { PlayFlags } from '../support/play.ts';

export function register(program: Command): void {
  const command = program
    .command('play')
    .description('play a match and record it')
    .argument('<game>', 'the id of the game, such as clash or roguelike')
    .argument('[bots...]', 'for each player: a built-in bot, a source file, a command line, or module:FILE')
    .option('--seed <n>', 'a signed 64-bit integer (default: drawn)')
    .option('--map <name|file>', 'start on this map')
    .addOption(
      new Option('--scenario <file>', 'start from a text board with scripted commands').conflicts('map'),
    )
    .option('--out <file>', 'where to save the replay (default: a new file named after the game and seed)')
    .option('--watch', "play again whenever a bot's source is saved, and keep the viewer up to date")
    .option('--port <n>', "the viewer's port, for --open and --watch", wholeNumber(0, 65_535));
  addRecordFlags(addRuleFlags(command)).action(async (game: string, bots: string[], flags: PlayFlags) => {
    const { play } = await import('../support/play.ts');
    await play(game, bots, flags, gameFileOf(command));
  });
}
