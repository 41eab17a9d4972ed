import { existsSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadGame } from '../../engine/games/registry.ts';
import { builtFile } from '../../engine/node/built-file.ts';
import { errorCode, fileError, readBytes } from '../../engine/node/files.ts';
import { InputError } from '../../formats/errors.ts';
import { print } from '../support/terminal.ts';
import { EXTENSIONS } from '../usage/flags.ts';

export async function init(id: string, { language }: { language: keyof typeof EXTENSIONS }): Promise<void> {
  const extension = EXTENSIONS[language];
  const game = await loadGame(id);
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
