import { mkdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Command } from 'commander';
import { writeCase } from '../../engine/analysis/cases.ts';
import { writing } from '../../engine/node/files.ts';
import { writeText } from '../../engine/node/output.ts';
import { InputError } from '../../formats/errors.ts';
import { FORCE, wholeNumber, withFlags } from '../support/flags.ts';
import { openWithGame } from '../support/open.ts';
import { tell } from '../support/terminal.ts';

interface Flags {
  turn: number;
  unit?: number;
  expect?: string[];
  avoid?: string[];
  out: string;
  force?: boolean;
}

async function saveCase(
  path: string,
  { turn, unit, expect = [], avoid = [], out, force }: Flags,
): Promise<void> {
  if (expect.length + avoid.length === 0)
    throw new InputError('Say what the bot should do, with --expect "COMMAND" or --avoid "COMMAND".');
  if (/\.reel$/i.test(out))
    throw new InputError(`--out ${out} is a name for a replay. Choose one that ends in .case.`);
  const { match, game } = await openWithGame(path);
  const text = writeCase(game, match, { turn, number: unit, expect, avoid, source: basename(path) });
  writing(out, () => mkdirSync(dirname(out), { recursive: true }));
  writeText(out, text, { force });
  tell(`Saved ${out}.`);
}

export function define(command: Command): void {
  command
    .argument('<file>', 'a replay')
    .requiredOption('--turn <n>', 'the position is the one before this turn', wholeNumber(1))
    .option(
      '--unit <id>',
      "whose command it tests; where players answer without a unit, the player's number",
      wholeNumber(0),
    )
    .option('--expect <commands...>', 'it passes with one of these, each in quotes')
    .option('--avoid <commands...>', 'it fails with any of these, each in quotes')
    .requiredOption('--out <file>', 'where to save it, such as cases/trap.case')
    .option(...FORCE)
    .action(withFlags(saveCase));
}
