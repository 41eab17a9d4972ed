import { type Command, Option } from 'commander';
import {
  addRecordFlags,
  addRuleFlags,
  addTimeFlags,
  collect,
  EXTENSIONS,
  FORCE,
  lazily,
  wholeNumber,
} from './flags.ts';

/** The commands that run bots. */
export function addMatchCommands(program: Command): void {
  addRecordFlags(
    addRuleFlags(
      program
        .command('play')
        .description('play a match and record it')
        .argument('<game>', 'the id of the game, such as clash or roguelike')
        .argument(
          '[bots...]',
          'for each player: a built-in bot, a source file, a command line, or module:FILE',
        )
        .option('--seed <n>', 'a signed 64-bit integer (default: drawn)')
        .option('--map <name|file>', 'start on this map')
        .addOption(
          new Option('--scenario <file>', 'start from a text board with scripted commands').conflicts('map'),
        )
        .option(
          '--out <file>',
          'where to save the replay (default: a new file named after the game and seed)',
        )
        .option('--watch', "play again whenever a bot's source is saved, and keep the viewer up to date")
        .option('--port <n>', "the viewer's port, for --open and --watch", wholeNumber(0, 65_535)),
    ),
  ).action(lazily(() => import('../commands/play.ts'), 'play'));

  addRecordFlags(
    program
      .command('fork')
      .description('keep the first turns of a replay, and play on with other bots or commands')
      .argument('<file>', 'a replay')
      .argument('<bots...>', 'one for each player')
      .requiredOption('--turn <n>', 'how many turns to keep', wholeNumber(0))
      .requiredOption('--out <file>', 'where to save the new replay')
      .option(
        '--command <id=text>',
        "override a unit's next command, or a player's if it commands no units; may be repeated",
        collect,
      )
      .option(
        '--recorded',
        "keep the next turn's other commands as recorded, and let the bots play after it",
      ),
  ).action(lazily(() => import('../commands/fork.ts'), 'fork'));

  addTimeFlags(program.command('rerun'))
    .description('feed a bot the recorded input, and report where it now answers differently')
    .argument('<file>', 'a replay')
    .argument('<bot>', 'the bot to try')
    .option('--player <n>', 'whose input, counted from 0', wholeNumber(0))
    .option('--json', 'print JSON')
    .action(lazily(() => import('../commands/rerun.ts'), 'rerun'));

  program
    .command('init')
    .description('write a starter bot into the current folder')
    .argument('<game>', 'the id of the game')
    .addOption(
      new Option('--language <name>', 'its language').choices(Object.keys(EXTENSIONS)).makeOptionMandatory(),
    )
    .option(...FORCE)
    .action(lazily(() => import('../commands/init.ts'), 'init'));

  program
    .command('bot')
    .description('run a built-in bot on stdin and stdout, or list them')
    .argument('<game>', 'the id of the game')
    .argument('[name]', 'the bot, with any options, such as solver:nodes=5000')
    .action(lazily(() => import('../commands/bot.ts'), 'bot'));
}
