#!/usr/bin/env node
import { CommanderError } from 'commander';
import { constants } from 'node:os';
import { InputError } from '../formats/errors.ts';
import { program } from './program.ts';
import { EXIT, tell } from './support/terminal.ts';

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof InputError) {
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

program.parseAsync().catch((error: unknown) => process.exit(exitCodeFor(error)));
