import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type Command, Option } from 'commander';
import { builtFile } from '../../engine/node/files.ts';
import { openGameWithRules } from '../../engine/node/game-file.ts';
import { writeText } from '../../engine/node/output.ts';
import { readText } from '../../engine/node/text-file.ts';
import { InputError } from '../../formats/errors.ts';
import { FORCE, withFlags } from '../support/flags.ts';
import { print } from '../support/terminal.ts';

/** Of the starter bots, by `--language`. */
const EXTENSIONS = {
  python: 'py',
  cpp: 'cpp',
  java: 'java',
  rust: 'rs',
  javascript: 'js',
  typescript: 'ts',
};

async function init(
  id: string,
  { language, force }: { language: keyof typeof EXTENSIONS; force?: boolean },
): Promise<void> {
  const extension = EXTENSIONS[language];
  const game = await openGameWithRules(id);
  const starter = fileURLToPath(
    builtFile(`../../samples/bots/${encodeURIComponent(id)}/starter.${extension}`),
  );
  if (!existsSync(starter)) throw new InputError(`${game.title} has no starter bots.`);
  const name = `bot.${extension}`;
  writeText(name, readText(starter), { force });
  const opponents = Array<string>(game.players - 1).fill(Object.keys(game.bots).at(1) ?? name);
  print(`Wrote ${name}. Play it with:\n  botreel play ${[id, name, ...opponents].join(' ')} --open`);
}

export function define(command: Command): void {
  command
    .argument('<game>', 'the id of the game')
    .addOption(
      new Option('--language <name>', 'its language').choices(Object.keys(EXTENSIONS)).makeOptionMandatory(),
    )
    .option(...FORCE)
    .action(withFlags(init));
}
