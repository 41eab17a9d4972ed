import type { Command } from 'commander';
import { findHighlights } from '../../engine/analysis/highlights.ts';
import { rangeText } from '../../formats/notes/write.ts';
import { wholeNumber, withFlags } from '../support/flags.ts';
import { openAndWarn } from '../support/open.ts';
import { print, printJson, table } from '../support/terminal.ts';

async function highlights(path: string, { top, json }: { top?: number; json?: boolean }): Promise<void> {
  const found = findHighlights(await openAndWarn(path), top);
  if (json) return printJson(found.map(({ from, to, title }) => ({ from, to, title })));
  const rows = found.map((highlight) => [rangeText(highlight), highlight.title]);
  print(rows.length > 0 ? table([['Turns', 'Highlight'], ...rows]) : 'Nothing in this replay stands out.');
}

export function define(command: Command): void {
  command
    .argument('<file>', 'a replay')
    .option('--top <n>', 'how many at most (default: 5)', wholeNumber(1))
    .option('--json', 'print JSON')
    .action(withFlags(highlights));
}
