import { mkdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type Command, Option } from 'commander';
import { writeCase } from '../../engine/analysis/cases.ts';
import { writeInputCase } from '../../engine/contest/recorded-input.ts';
import { loadGameOf } from '../../engine/games/registry.ts';
import { writing } from '../../engine/node/files.ts';
import { writeText } from '../../engine/node/output.ts';
import { checkInputIsKnown, holdsInput } from '../../engine/replay/inputs.ts';
import { InputError } from '../../formats/errors.ts';
import { FORCE, wholeNumber, withFlags } from '../support/flags.ts';
import { openAndWarn } from '../support/open.ts';
import { tell } from '../support/terminal.ts';

interface Flags {
  turn: number;
  unit?: number;
  player?: number;
  expect?: string[];
  avoid?: string[];
  out: string;
  force?: boolean;
}

async function saveCase(
  path: string,
  { turn, unit, player, expect = [], avoid = [], out, force }: Flags,
): Promise<void> {
  if (expect.length + avoid.length === 0)
    throw new InputError('Say what the bot should do, with --expect "COMMAND" or --avoid "COMMAND".');
  if (/\.reel$/i.test(out))
    throw new InputError(`--out ${out} is a name for a replay. Choose one that ends in .case.`);
  const match = await openAndWarn(path);
  checkInputIsKnown(match);
  const asked = { turn, number: unit ?? player, expect, avoid, source: basename(path) };
  const text = holdsInput(match)
    ? writeInputCase(match, asked)
    : writeCase(await loadGameOf(match), match, asked);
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
    .addOption(
      new Option('--player <n>', 'the same, where players answer without a unit')
        .argParser(wholeNumber(0))
        .conflicts('unit'),
    )
    .option('--expect <commands...>', 'it passes with one of these, each in quotes')
    .option('--avoid <commands...>', 'it fails with any of these, each in quotes')
    .requiredOption('--out <file>', 'where to save it, such as cases/trap.case')
    .option(...FORCE)
    .action(withFlags(saveCase));
}
