#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { constants } from 'node:os';
import { InputError } from '../formats/errors.ts';
import { version } from '../package.json';
import { gameFileOf } from './support/options.ts';
import { EXIT, tell } from './support/terminal.ts';

// Each file declares its command, and imports what does the work only when that command runs.
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', {
  eager: true,
  import: 'register',
});

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  // By name, since a user's game throws the class of its own copy of botreel.
  if (error instanceof InputError || (error instanceof Error && error.name === 'InputError')) {
    tell(error.message);
    return EXIT.badInput;
  }
  tell(
    `botreel hit an error of its own, or of a game that it loaded:\n${error instanceof Error ? error.stack : String(error)}`,
  );
  return EXIT.bug;
}

// Leaving through process.exit runs the 'exit' listeners, which stop the bots and save the replay.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
process.on('uncaughtException', (error) => process.exit(exitCodeFor(error)));
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  throw new InputError(`Cannot write the output: ${error.message}.`);
});

const program = new Command('botreel')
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

program.parseAsync().catch((error: unknown) => process.exit(exitCodeFor(error)));
