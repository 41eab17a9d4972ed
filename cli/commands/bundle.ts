import { appendFileSync } from 'node:fs';
import type { Command } from 'commander';
import { writing } from '../../engine/node/files.ts';
import { loadGameFile } from '../../engine/node/game-file.ts';
import { PendingFile } from '../../engine/node/output.ts';
import { seal } from '../../engine/node/seal.ts';
import { bundleGame } from '../../viewer/publish/node/built-viewer.ts';
import { FORCE, withFlags } from '../support/flags.ts';
import { tell } from '../support/terminal.ts';

async function bundle(
  path: string,
  { out, withBots, force }: { out: string; withBots?: boolean; force?: boolean },
): Promise<void> {
  await loadGameFile(path);
  const code = await bundleGame(path, { withBots });
  const file = new PendingFile(out, { kind: 'export' }, { force });
  writing(out, () => {
    appendFileSync(file.temporaryPath, code);
    seal(file.temporaryPath, 'js');
  });
  file.commit();
  tell(`Saved ${out}.`);
}

export function define(command: Command): void {
  command
    .argument('<file>', "the game's code")
    .requiredOption('--out <file>', 'where to save the script')
    .option('--with-bots', "also put in the game's built-in bots and its review")
    .option(...FORCE)
    .action(withFlags(bundle));
}
