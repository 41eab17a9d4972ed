import type { Command } from 'commander';
import { isPipe } from '../../engine/node/import-pipe.ts';
import { InputError } from '../../formats/errors.ts';
import { FORCE, withFlags } from '../support/flags.ts';
import { ASSETS, importTo, type PictureFlags, RUN_VIEW } from '../support/import-to.ts';
import { warnIfIncomplete } from '../support/open.ts';
import { printResult } from '../support/result.ts';
import { tell } from '../support/terminal.ts';

interface Flags extends PictureFlags {
  out: string;
  json?: boolean;
  force?: boolean;
}

async function importFile(input: string, { out, json, force, ...picture }: Flags): Promise<void> {
  const { path, recording } = await importTo(input, out, picture, { onNotice: tell, force });
  if (isPipe(input) && !recording.result) {
    throw new InputError(
      `The pipe closed after turn ${recording.end}, without a result. Did the program that writes to it fail? The incomplete replay is in ${path}.`,
    );
  }
  printResult(warnIfIncomplete(path, recording), json);
  if (!json) tell(`Saved ${path}.`);
}

export function define(command: Command): void {
  command
    .argument('<file>', "JSON lines, or CodinGame's demo, local run or download; - is standard input")
    .option(...ASSETS)
    .option(...RUN_VIEW)
    .requiredOption('--out <file>', 'where to save it')
    .option('--json', 'print the result as JSON')
    .option(...FORCE)
    .action(withFlags(importFile));
}
