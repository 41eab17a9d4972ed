import { Command } from 'commander';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { version } from '../package.json';
import { tell } from './support/terminal.ts';
import { addArenaCommands } from './usage/arenas.ts';
import { refuseEmptyPaths } from './usage/flags.ts';
import { addMapCommands } from './usage/maps.ts';
import { addMatchCommands } from './usage/matches.ts';
import { addReplayCommands } from './usage/replays.ts';
import { addReviewCommands } from './usage/reviews.ts';

export const program = new Command('botreel')
  .description('Referee, record, debug and publish matches of bot-programming games.')
  .version(version)
  .option('--game <file>', 'load a game of your own, with its scene')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text) => tell(text.trimEnd()) })
  .showHelpAfterError('Add --help to see what is expected.')
  .hook('preAction', (_, command) => refuseEmptyPaths(command))
  .exitOverride();

for (const add of [addMatchCommands, addReplayCommands, addReviewCommands, addArenaCommands, addMapCommands])
  add(program);

function findMatches(pattern: string): string[] {
  if (!/[*?]/.test(pattern)) return existsSync(pattern || '.') ? [pattern] : [];
  const { dir, base } = parse(pattern);
  const expression = base
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll('?', '.');
  const matcher = new RegExp(`^${base.startsWith('.') ? '' : '(?!\\.)'}${expression}$`, 'iu');
  return (dir === pattern ? [] : findMatches(dir))
    .filter((folder) => statSync(folder || '.').isDirectory())
    .flatMap((folder) =>
      readdirSync(folder || '.')
        .filter((name) => matcher.test(name))
        .sort()
        .map((name) => join(folder, name)),
    );
}

/** Windows' shells leave `*` and `?` to the program. The value of a flag stays, and so does what matches no file. */
export function expandWildcards(args: readonly string[]): string[] {
  const options = [program, ...program.commands.filter((command) => args.includes(command.name()))].flatMap(
    ({ options }) => options,
  );
  return args.flatMap((arg, index) => {
    const isValue = options.some(({ long, required }) => required && long === args[index - 1]);
    const matches = isValue ? [] : findMatches(arg);
    return matches.length > 0 ? matches : arg;
  });
}
