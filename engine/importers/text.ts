import { decodeText } from '../../formats/decode-text.ts';
import { kindOfLines } from '../../formats/json-lines.ts';
import type { Replay } from '../../formats/replay/model.ts';
import { splitLines } from '../../formats/text.ts';
import type { ImportOptions } from '../games/drawn/image-list.ts';

/** Clash of Bots becomes a true match, and any other game a drawn replay. */
async function importCodinGame(text: string, options: ImportOptions): Promise<Replay> {
  const file = (await import('../../formats/codingame/replay-file.ts')).readCodinGameReplay(text);
  const match = await (await import('../games/clash/import/import.ts')).importClash(file);
  return match ?? (await import('../games/drawn/sdk/import.ts')).importDrawing(file, options);
}

/** Reads any replay that is text: JSON lines of either kind, or CodinGame's. */
export async function importText(bytes: Uint8Array, options: ImportOptions): Promise<Replay> {
  const text = decodeText(bytes);
  const kind = kindOfLines(text);
  if (!kind) return importCodinGame(text, options);
  if (kind === 'exported') return (await import('./exported-lines.ts')).importExportedLines(splitLines(text));
  const reader = new (await import('../games/drawn/import-lines.ts')).DrawnLinesReader(options);
  for (const line of splitLines(text)) reader.push(line);
  return reader.end();
}
