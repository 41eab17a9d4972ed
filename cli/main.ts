#!/usr/bin/env node
import { CommanderError } from 'commander';
import { errorCode, FEWER_OPEN_FILES } from '../engine/node/files.ts';
import { InputError, messageOf } from '../formats/errors.ts';
import { run } from './program.ts';
import { exitOnSignals } from './support/signals.ts';
import { EXIT, tell } from './support/terminal.ts';

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof InputError) {
    tell(error.message);
    return EXIT.badInput;
  }
  if (/\bEMFILE\b/.test(`${errorCode(error)} ${messageOf(error)}`)) {
    tell(`Cannot go on: ${FEWER_OPEN_FILES}.`);
    return EXIT.badInput;
  }
  tell(
    `botreel hit an error of its own, or of a game that it loaded:\n${error instanceof Error ? error.stack : String(error)}`,
  );
  return EXIT.bug;
}

exitOnSignals();
process.on('uncaughtException', (error) => process.exit(exitCodeFor(error)));
// A reader that has had enough, such as head, does not stop the work.
process.stdout.on('error', (error: Error) => {
  if (errorCode(error) !== 'EPIPE') throw new InputError(`Cannot write the output: ${error.message}.`);
});
process.stderr.on('error', () => {});

run(process.argv.slice(2)).catch((error: unknown) => process.exit(exitCodeFor(error)));
