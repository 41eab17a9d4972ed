import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Hypotheses } from '../../engine/arena/sprt.ts';
import type { ArenaFlags } from '../support/arena.ts';
import { addRuleFlags } from '../support/match-flags.ts';
import { addTimeFlags, gameFileOf, wholeNumber } from '../support/options.ts';

function hypotheses(text: string): Hypotheses {
  const [, elo0, elo1] = /^(-?\d{1,3}(?:\.\d+)?), ?(-?\d{1,3}(?:\.\d+)?)$/.exec(text) ?? [];
  if (Number(elo0) < Number(elo1)) return { elo0: Number(elo0), elo1: Number(elo1) };
  throw new InvalidArgumentError('Give two Elo differences, the lower one first, such as 0,10.');
}

export function register(program: Command): void {
  const command = program
    .command('arena')
    .description('play many matches on all cores, and tell which bot is better')
    .argument('<game>', 'the id of the game, such as clash or roguelike')
    .argument('<bots...>', 'each a built-in bot, a source file, a command line, or module:FILE')
    .option(
      '--matches <n>',
      'for each pair of bots (default: 100, or at most 20000 with --sprt)',
      wholeNumber(1),
    )
    .option('--maps <dir>', 'in a game for one, play the maps in this folder (default: the bundled ones)')
    .option('--jobs <n>', 'how many matches to play at once (default: one for each core)', wholeNumber(1))
    .option('--seed <n>', 'the seed from which all others follow (default: drawn)')
    .option('--sprt', 'stop as soon as it is clear whether the first bot is better than the second')
    .addOption(
      new Option('--sprt-elo <low,high>', 'the Elo leads that --sprt tells apart')
        .argParser(hypotheses)
        .default({ elo0: 0, elo1: 20 }, '0,20')
        .implies({ sprt: true }),
    )
    .option('--dir <dir>', 'keep results, replays and a report here; the same command resumes')
    .option('--queue <url>', 'have workers play the matches, through this Redis or Valkey server')
    .option('--json', 'print the result as JSON');
  addTimeFlags(addRuleFlags(command)).action(async (game: string, bots: string[], flags: ArenaFlags) => {
    const { arena } = await import('../support/arena.ts');
    await arena(game, bots, flags, gameFileOf(command));
  });
}
