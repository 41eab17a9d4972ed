import { findHighlights } from '../../engine/analysis/highlights.ts';
import { openAndWarn } from '../support/open.ts';
import { table } from '../support/table.ts';
import { print, printJson } from '../support/terminal.ts';
import { rangeText } from '../../formats/notes/write.ts';

export async function highlights(
  path: string,
  { top, json }: { top?: number; json?: boolean },
): Promise<void> {
  const found = findHighlights(await openAndWarn(path), top);
  if (json) return printJson(found.map(({ from, to, title }) => ({ from, to, title })));
  const rows = found.map((highlight) => [rangeText(highlight), highlight.title]);
  print(rows.length > 0 ? table([['Turns', 'Highlight'], ...rows]) : 'Nothing in this replay stands out.');
}
