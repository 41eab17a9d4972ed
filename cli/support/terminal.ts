import type { SingleBar } from 'cli-progress';
import { eastAsianWidth } from 'get-east-asian-width';
import { printable } from '../../formats/text.ts';

/** In a terminal's cells, where a Chinese character takes two and an accent none. */
function widthOf(text: string): number {
  let width = 0;
  for (const character of text.replace(/[\p{Mn}\p{Cf}]/gu, ''))
    width += eastAsianWidth(character.codePointAt(0)!);
  return width;
}

/** Aligns columns. Those that hold numbers go to the right. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell)).replace(/[\n\t]/g, ' ')));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0),
  );
  const isNumeric = widths.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  const pad = (cell: string, column: number): string => {
    const padding = ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
    return isNumeric[column] ? padding + cell : cell + padding;
  };
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

let shownBar: SingleBar | undefined;

/** Does some work under a bar on stderr. Unless that is a terminal, there is nothing to `show`. */
export async function withProgress<T>(
  format: string,
  work: (show?: (done: number, total: number, fields?: object) => void) => Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY) return work();
  const { SingleBar, Presets } = (await import('cli-progress')).default;
  // With line wrapping left on, an interrupted bar leaves the terminal as it was.
  const options = { format, barsize: 24, clearOnComplete: true, linewrap: true, etaBuffer: 100 };
  const bar = (shownBar = new SingleBar(options, Presets.shades_classic));
  return work((done, total, fields) => {
    if (!bar.isActive) return bar.start(total, done, fields);
    bar.setTotal(total);
    bar.update(done, fields);
  }).finally(() => bar.stop());
}

/** The format of a bar that counts these things. */
export function counting(things: string): string {
  return `{bar} {value}/{total} ${things}, {eta_formatted} left`;
}

export const EXIT = { done: 0, checkFailed: 1, badInput: 2, bug: 70 } as const;

/** All text passes through here, because names, messages and logs may hold terminal escapes. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  // JSON escapes most control characters itself, but not all that a terminal obeys.
  const escape = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(
    `${JSON.stringify(value).replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escape)}\n`,
  );
}

/** For people, on stderr, so that stdout stays clean for `--json` and pipes. */
export function tell(text: string): void {
  shownBar?.stop();
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(text: string): void {
  tell(`Warning: ${text}`);
}
