// Loaded ahead of a JavaScript or TypeScript bot, to give it the globals that it has on CodinGame.
import { format } from 'node:util';
import { isMainThread } from 'node:worker_threads';
import { ownStack, stdinLines, writeNow } from '../stdio.ts';

function printTo(file: number): (...values: unknown[]) => void {
  return (...values) => writeNow(file, `${format(...values)}\n`);
}

const print = printTo(1);
const printErr = printTo(2);

// Without Node's own frames, which would push the error out of the end of stderr that a disqualification quotes.
process.on('uncaughtException', (error) => {
  printErr(ownStack(error));
  process.exit(1);
});

// The source file follows the build on the command line, and takes its place, as if Node had been given that.
if (isMainThread && !process.send) process.argv.splice(1, 1);

Object.assign(globalThis, { readline: stdinLines(), print, printErr });
Object.assign(console, { log: print, info: print, debug: print, warn: printErr, error: printErr });
