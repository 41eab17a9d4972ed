// Loaded ahead of a JavaScript or TypeScript bot, to give it the globals that it has on CodinGame.
import { format } from 'node:util';
import { stdinLines, writeNow } from '../stdio.ts';

function printTo(file: number): (...values: unknown[]) => void {
  return (...values) => writeNow(file, `${format(...values)}\n`);
}

const print = printTo(1);
const printErr = printTo(2);

Object.assign(globalThis, { readline: stdinLines(), print, printErr });
Object.assign(console, { log: print, info: print, debug: print, warn: printErr, error: printErr });
