import { readKeyFrame } from '../../formats/codingame/key-frame.ts';
import { type CodinGameReplay, readCodinGameReplay } from '../../formats/codingame/replay-file.ts';
import type { Replay } from '../../formats/replay/model.ts';
import type { ImportOptions } from '../games/drawn/image-list.ts';
import { importClash } from '../games/clash/import/import.ts';

function drawsAnything({ views }: CodinGameReplay): boolean {
  const first = readKeyFrame(views.find((view) => view.includes('{')) ?? '');
  return first !== undefined && first.created.length + first.modules.length > 0;
}

/** Clash of Bots becomes a true match, and any other game a drawn replay. */
export async function importCodinGame(text: string, options: ImportOptions): Promise<Replay> {
  const file = readCodinGameReplay(text);
  const match = await importClash(file, drawsAnything(file));
  return match ?? (await import('../games/drawn/sdk/import.ts')).importDrawing(file, options);
}
