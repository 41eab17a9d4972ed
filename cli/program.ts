import { Command } from 'commander';
import { version } from '../package.json';
import { gameFileOf } from './support/options.ts';
import { tell } from './support/terminal.ts';

// Each file declares its command, and imports what does the work only when that command runs.
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', {
  eager: true,
  import: 'register',
});

export const program = new Command('botreel')
  .description('Referee, record, debug and publish matches of bot-programming games.')
  .version(version)
  .option('--game <file>', 'load a game of your own, with its scene')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text) => tell(text.trimEnd()) })
  .showHelpAfterError('Add --help to see what is expected.')
  .exitOverride()
  .hook('preAction', async (command) => {
    const file = gameFileOf(command);
    if (file) await (await import('../engine/node/game-file.ts')).loadGameFile(file);
  });
for (const register of Object.values(commands)) register(program);
