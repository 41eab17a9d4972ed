import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Hypotheses } from '../../engine/arena/sprt.ts';
import { addRuleFlags, addTimeFlags, collect, FORCE, lazily, wholeNumber } from './flags.ts';

const TOOL_FLAGS = `
The flags that those tools pass:
  -p1 <bot>, -p2 <bot>   the players
  -d seed=<n>, -seed <n> the seed (default: drawn)
  -l <file>              write the scores, the bots' stderr and their failures here, as JSON
  -league <n>, -s        ignored`;

function hypotheses(text: string): Hypotheses {
  const [, elo0, elo1] = /^(-?\d{1,3}(?:\.\d+)?), ?(-?\d{1,3}(?:\.\d+)?)$/.exec(text) ?? [];
  if (Number(elo0) < Number(elo1)) return { elo0: Number(elo0), elo1: Number(elo1) };
  throw new InvalidArgumentError('Give two Elo differences, the lower one first, such as 0,10.');
}

/** The commands that play many matches, or serve a tool that does. */
export function addArenaCommands(program: Command): void {
  addTimeFlags(
    addRuleFlags(
      program
        .command('arena')
        .description('play many matches on all cores, and tell which bot is better')
        .argument('<game>', 'the id of the game, such as clash or roguelike')
        .argument('<bots...>', 'each a BOT or NAME=BOT, or a folder with a file or subfolder for each bot')
        .option(
          '--against <bot>',
          'play only this opponent, and compare the bots seed by seed; may be repeated',
          collect,
        )
        .option('--skip-broken', 'go on without the bots that cannot be built or started')
        .option('--sandbox', 'build and run every bot in a sandbox (default: those in a folder of entries)')
        .option('--no-sandbox', 'run every bot with your own rights')
        .option(
          '--matches <n>',
          'for each pair or table of bots (default: 100, or at most 20000 with --sprt)',
          wholeNumber(1),
        )
        .option(
          '--maps <dir>',
          'in a single-player game, play the maps in this folder (default: the bundled ones)',
        )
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
        .addOption(
          new Option('--keep <replays>', 'which replays --dir keeps (default: losses)').choices([
            'all',
            'losses',
            'none',
          ]),
        )
        .option('--queue <url>', 'have workers play the matches, through this Redis or Valkey server')
        .option('--json', 'print the result as JSON'),
    ),
  ).action(lazily(() => import('../commands/arena.ts'), 'arena'));

  program
    .command('publish')
    .description("turn an arena's folder, or any replays, into a static site")
    .argument('<paths...>', 'folders of arenas, folders of replays, or replays')
    .requiredOption(
      '--out <dir>',
      'the folder of the site; only what an earlier publish wrote there is replaced',
    )
    .option('--title <text>', "the site's title")
    .option('--url <base>', 'the address that the site will have, for link previews')
    .option('--with-bots', "put a --game's built-in bots into the site")
    .option(...FORCE)
    .option('--json', 'print what was published as JSON')
    .action(lazily(() => import('../commands/publish.ts'), 'publish'));

  program
    .command('worker')
    .description("play an arena's matches on this machine")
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
    .action(lazily(() => import('../commands/worker.ts'), 'worker'));

  addTimeFlags(
    addRuleFlags(
      program
        .command('referee')
        .description('referee one match for cg-brutaltester, psyleague or cgarena')
        .usage('<game> -p1 <bot> -p2 <bot> [options]')
        .argument('<game>', 'the id of the game')
        // Long flags with a single dash are beyond commander, so it hands them on.
        .argument('[flags...]')
        .allowUnknownOption()
        .option('--json', 'print ranks and errors as JSON, for psyleague and cgarena')
        .option('--out <file>', 'save the replay')
        .option(...FORCE)
        .addHelpText('after', TOOL_FLAGS),
    ),
  ).action(lazily(() => import('../commands/referee.ts'), 'referee'));
}
