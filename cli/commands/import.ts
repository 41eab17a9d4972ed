import type { Command } from 'commander';
import { tell } from '../support/terminal.ts';

export function register(program: Command): void {
  program
    .command('import')
    .description('turn a CodinGame replay into a .reel file')
    .argument('<file>', 'a demo, the output of the local runner, or a download from the site')
    .requiredOption('--out <file>', 'where to save it')
    .option('--json', 'print the result as JSON')
    .action(async (path: string, { out, json }: { out: string; json?: boolean }) => {
      const { PendingFile } = await import('../../engine/node/files.ts');
      const { writeReplay } = await import('../../formats/replay/write.ts');
      const { openAndWarn } = await import('../support/open.ts');
      const { refuseToOverwrite } = await import('../support/record.ts');
      const { printResult } = await import('../support/result.ts');
      refuseToOverwrite(out, [path]);
      const file = new PendingFile(out);
      const match = await openAndWarn(path);
      file.commit(writeReplay(match));
      await printResult(match, json);
      if (!json) tell(`Saved ${out}.`);
    });
}
