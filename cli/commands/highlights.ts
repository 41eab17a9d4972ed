import type { Command } from 'commander';
import { wholeNumber } from '../support/options.ts';
import { print, printJson, table } from '../support/terminal.ts';

export function register(program: Command): void {
  program
    .command('highlights')
    .description('list the moments that a spectator would pick')
    .argument('<file>', 'a replay')
    .option('--top <n>', 'how many at most (default: 5)', wholeNumber(1))
    .option('--json', 'print JSON')
    .action(async (path: string, { top, json }: { top?: number; json?: boolean }) => {
      const { openAndWarn } = await import('../support/open.ts');
      const { findHighlights } = await import('../../engine/replay/highlights.ts');
      const highlights = findHighlights(await openAndWarn(path), top);
      if (json) return printJson(highlights.map(({ from, to, title }) => ({ from, to, title })));
      const rows = highlights.map(({ from, to, title }) => [
        from === to ? `${from}` : `${from}-${to}`,
        title,
      ]);
      print(rows.length > 0 ? table([['Turns', 'Highlight'], ...rows]) : 'This replay has no turns.');
    });
}
