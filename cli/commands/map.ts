import { type Command, Option } from 'commander';
import type * as Maps from '../support/maps.ts';
import { addRuleFlags } from '../support/match-flags.ts';
import { wholeNumber } from '../support/options.ts';

const maps = (): Promise<typeof Maps> => import('../support/maps.ts');

function addOutputFlags(command: Command): Command {
  return addRuleFlags(command)
    .option('--out <file>', 'save it, as a CodinGame test case if the name ends in .json (default: print it)')
    .addOption(new Option('--to <format>', 'the format to write').choices(['text', 'json']));
}

export function register(program: Command): void {
  const map = program.command('map').description('list, show, generate, check and convert Roguelike maps');

  map
    .command('list')
    .description('list the bundled maps, from easy to hard')
    .option('--json', 'print JSON')
    .action(async (flags: { json?: boolean }) => (await maps()).listMaps(flags));

  addRuleFlags(map.command('show'))
    .description('draw a map with its objects in place')
    .argument('<map>', 'a file, or the name of a bundled map')
    .action(async (name: string, flags: Maps.OutputFlags) => (await maps()).showMap(name, flags));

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
  ).action(async (flags: Maps.GenerateFlags) => (await maps()).generate(flags));

  addRuleFlags(map.command('check'))
    .description('list the problems of maps, and say whether the exit can be reached alive')
    .argument('<maps...>', 'files, or names of bundled maps')
    .option('--nodes <n>', 'how many turns the search may simulate', wholeNumber(1, 100_000_000), 500_000)
    .option('--json', 'print JSON')
    .action(async (names: string[], flags: Maps.CheckFlags) => (await maps()).checkMaps(names, flags));

  addOutputFlags(map.command('convert'))
    .description("go between a map's text and CodinGame's test-case JSON")
    .argument('<map>', 'a file, or the name of a bundled map')
    .action(async (name: string, flags: Maps.OutputFlags) => (await maps()).convertMap(name, flags));
}
