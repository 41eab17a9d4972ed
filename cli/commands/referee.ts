import type { Command } from 'commander';
import { addRuleFlags } from '../support/match-flags.ts';
import { addTimeFlags } from '../support/options.ts';
import type { RefereeFlags } from '../support/referee.ts';

const TOOL_FLAGS = `
The flags that those tools pass:
  -p1 <bot>, -p2 <bot>   the players
  -d seed=<n>, -seed <n> the seed (default: drawn)
  -l <file>              write the scores and the bots' stderr here, as JSON
  -league <n>            ignored`;

export function register(program: Command): void {
  const command = program
    .command('referee')
    .description('referee one match for cg-brutaltester, psyleague or cgarena')
    .usage('<game> -p1 <bot> -p2 <bot> [options]')
    .argument('<game>', 'the id of the game')
    // Long flags with a single dash are beyond commander, so it hands them on.
    .argument('[flags...]')
    .allowUnknownOption()
    .option('--json', 'print ranks and errors as JSON, for psyleague and cgarena')
    .option('--out <file>', 'save the replay')
    .addHelpText('after', TOOL_FLAGS);
  addTimeFlags(addRuleFlags(command)).action(async (game: string, words: string[], flags: RefereeFlags) => {
    const { referee } = await import('../support/referee.ts');
    await referee(game, words, flags);
  });
}
