import { type Command, Option } from 'commander';
import { existsSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { builtFile } from '../../engine/node/built-file.ts';
import { InputError } from '../../formats/errors.ts';
import { print } from '../support/terminal.ts';

const EXTENSIONS = { python: 'py', cpp: 'cpp', java: 'java', rust: 'rs', javascript: 'js', typescript: 'ts' };

async function init(id: string, { language }: { language: keyof typeof EXTENSIONS }): Promise<void> {
  const { errorCode, fileError, readBytes } = await import('../../engine/node/files.ts');
  const game = await (await import('../../engine/games.ts')).loadGame(id);
  const extension = EXTENSIONS[language];
  const starter = fileURLToPath(
    builtFile(`../../samples/bots/${encodeURIComponent(id)}/starter.${extension}`),
  );
  if (!existsSync(starter)) throw new InputError(`${game.title} has no starter bots.`);
  const name = `bot.${extension}`;
  try {
    writeFileSync(name, readBytes(starter), { flag: 'wx' });
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw fileError('write', name, error);
    throw new InputError(
      `${name} already exists, and was left as it is. Rename it, or run this in another folder.`,
    );
  }
  const opponents = Array<string>(game.players - 1).fill(Object.keys(game.bots).at(1) ?? name);
  print(`Wrote ${name}. Play it with:\n  botreel play ${[id, name, ...opponents].join(' ')} --open`);
}

export function register(program: Command): void {
  program
    .command('init')
    .description('write a starter bot into the current folder')
    .argument('<game>', 'the id of the game')
    .addOption(
      new Option('--language <name>', 'its language').choices(Object.keys(EXTENSIONS)).makeOptionMandatory(),
    )
    .action(init);
}
