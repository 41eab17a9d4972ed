import { decodeText } from '../../formats/decode-text.ts';
import { kindOfLines } from '../../formats/json-lines.ts';
import type { Replay } from '../../formats/replay/model.ts';
import { splitLines } from '../../formats/text.ts';
import type { ImportOptions } from '../games/drawn/image-list.ts';

/** Reads any replay that is text: JSON lines of either kind, or CodinGame's. */
export async function importText(bytes: Uint8Array, options: ImportOptions): Promise<Replay> {
  const text = decodeText(bytes);
  const kind = kindOfLines(text);
  if (!kind) return (await import('./codingame.ts')).importCodinGame(text, options);
  if (kind === 'exported') return (await import('./exported-lines.ts')).importExportedLines(splitLines(text));
  const reader = new (await import('../games/drawn/import-lines.ts')).DrawnLinesReader(options);
  for (const line of splitLines(text)) reader.push(line);
  return reader.end();
}
