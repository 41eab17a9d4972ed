import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadGame } from '../../engine/games/registry.ts';
import { builtFile } from '../../engine/node/built-file.ts';
import { writeText } from '../../engine/node/output.ts';
import { readText } from '../../engine/node/text-file.ts';
import { InputError } from '../../formats/errors.ts';
import { print } from '../support/terminal.ts';
import { EXTENSIONS } from '../usage/flags.ts';

export async function init(
  id: string,
  { language, force }: { language: keyof typeof EXTENSIONS; force?: boolean },
): Promise<void> {
  const extension = EXTENSIONS[language];
  const game = await loadGame(id);
  const starter = fileURLToPath(
    builtFile(`../../samples/bots/${encodeURIComponent(id)}/starter.${extension}`),
  );
  if (!existsSync(starter)) throw new InputError(`${game.title} has no starter bots.`);
  const name = `bot.${extension}`;
  writeText(name, readText(starter), { force });
  const opponents = Array<string>(game.players - 1).fill(Object.keys(game.bots).at(1) ?? name);
  print(`Wrote ${name}. Play it with:\n  botreel play ${[id, name, ...opponents].join(' ')} --open`);
}
