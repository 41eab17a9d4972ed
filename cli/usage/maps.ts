import { type Command, Option } from 'commander';
import { addRuleFlags, FORCE, lazily, wholeNumber } from './flags.ts';

function addOutputFlags(command: Command): Command {
  return addRuleFlags(command)
    .option('--out <file>', 'save it, as a CodinGame test case if the name ends in .json (default: print it)')
    .option(...FORCE)
    .addOption(new Option('--to <format>', 'the format to write').choices(['text', 'json']));
}

export function addMapCommands(program: Command): void {
  const map = program.command('map').description('list, show, generate, check and convert Roguelike maps');

  map
    .command('list')
    .description('list the bundled maps, from easy to hard')
    .option('--json', 'print JSON')
    .action(lazily(() => import('../commands/map.ts'), 'listMaps'));

  addRuleFlags(map.command('show'))
    .description('draw a map with its objects in place')
    .argument('<map>', 'a file, or the name of a bundled map')
    .action(lazily(() => import('../commands/map.ts'), 'showMap'));

  addOutputFlags(
    map
      .command('generate')
      .description('make a map that can be won')
      .option('--seed <n>', 'a signed 64-bit integer (default: drawn)')
      .addOption(
        new Option('--difficulty <level>', 'how hard it is')
          .choices(['easy', 'medium', 'hard'])
          .default('medium'),
      ),
  ).action(lazily(() => import('../commands/map.ts'), 'generate'));

  addRuleFlags(map.command('check'))
    .description('list the problems of maps, and say whether the exit can be reached alive')
    .argument('<maps...>', 'files, or names of bundled maps')
    .option('--nodes <n>', 'how many turns the search may simulate', wholeNumber(1, 100_000_000), 500_000)
    .option('--json', 'print JSON')
    .action(lazily(() => import('../commands/map.ts'), 'checkMaps'));

  addOutputFlags(map.command('convert'))
    .description("go between a map's text and CodinGame's test-case JSON")
    .argument('<map>', 'a file, or the name of a bundled map')
    .action(lazily(() => import('../commands/map.ts'), 'convertMap'));
}
