import type { Command } from 'commander';
import { gameFileOf, wholeNumber } from '../support/options.ts';

export function register(program: Command): void {
  program
    .command('view')
    .description('watch and debug replays in the browser')
    .argument('<paths...>', 'a replay, two to compare, or a folder of them')
    .option('--port <number>', 'the port to listen on (default: any free one)', wholeNumber(0, 65_535))
    .option('--no-open', 'only print the address')
    .action(async (paths: string[], flags: { port?: number; open: boolean }, command: Command) => {
      const { openAndWarn } = await import('../support/open.ts');
      const { isFolder, serveReplays } = await import('../support/serve.ts');
      for (const path of paths) if (!isFolder(path)) await openAndWarn(path);
      await serveReplays(paths, { ...flags, gameFile: gameFileOf(command) });
    });
}
