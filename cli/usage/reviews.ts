import { type Command, InvalidArgumentError, Option } from 'commander';
import { addTimeFlags, FORCE, lazily, wholeNumber } from './flags.ts';

function unitId(text: string): number {
  if (/^-?\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a unit's id, such as 14.");
}

/** The commands that judge a bot's decisions. */
export function addReviewCommands(program: Command): void {
  program
    .command('review')
    .description('say why a bot lost: its costliest decisions and habits, with the better commands')
    .argument('<paths...>', 'replays, or folders of them')
    .option('--player <n>', "only this player's, counted from 0", wholeNumber(0))
    .addOption(new Option('--bot <name>', "only this bot's, whatever its seat").conflicts('player'))
    .option('--top <n>', 'how many decisions to list (default: 10)', wholeNumber(1))
    .option(
      '--jobs <n>',
      'how many replays to review at once (default: one for each core)',
      wholeNumber(1, 256),
    )
    .option('--json', 'print JSON')
    .action(lazily(() => import('../commands/review.ts'), 'review'));

  program
    .command('case')
    .description('save a position as a test, with the commands to expect or to avoid')
    .argument('<file>', 'a replay')
    .requiredOption('--turn <n>', 'the position is the one before this turn', wholeNumber(1))
    .option(
      '--unit <id>',
      "whose command it tests; where players answer without a unit, the player's number",
      unitId,
    )
    .option('--expect <commands...>', 'it passes with one of these, each in quotes')
    .option('--avoid <commands...>', 'it fails with any of these, each in quotes')
    .requiredOption('--out <file>', 'where to save it, such as cases/trap.case')
    .option(...FORCE)
    .action(lazily(() => import('../commands/case.ts'), 'saveCase'));

  addTimeFlags(
    program
      .command('test')
      .description('run a bot on saved positions')
      .argument('<bot>', 'a built-in bot, a source file or a command line')
      .argument('<paths...>', 'cases, or folders of them'),
  )
    .option('--json', 'print JSON')
    .action(lazily(() => import('../commands/test.ts'), 'test'));
}
