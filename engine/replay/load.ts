import { looksLikeCodinGame, readCodinGameReplay } from '../../formats/codingame/replay-file.ts';
import { InputError } from '../../formats/errors.ts';
import { unzip } from '../../formats/gzip.ts';
import type { Replay } from '../../formats/replay/model.ts';
import { readUnzipped } from '../../formats/replay/read.ts';
import { decodeText } from '../../formats/text.ts';
import { loadGames } from '../games.ts';

async function importCodinGame(text: string): Promise<Replay> {
  if (/^\s*\{"record":"header"/.test(text))
    throw new InputError('This is an export as JSON lines. Open the .reel file that it was made from.');
  const file = readCodinGameReplay(text);
  const games = (await loadGames()).filter((game) => game.importCodinGame);
  for (const game of games) {
    const replay = await game.importCodinGame?.(file);
    if (replay) return replay;
  }
  const titles = games.map(({ title }) => title).join(' or ');
  throw new InputError(`This CodinGame replay is not of ${titles}. It must be of another game.`);
}

/** Reads a `.reel` file or a CodinGame replay, either of them gzipped or not. */
export async function loadReplay(file: Uint8Array): Promise<Replay> {
  const unzipped = unzip(file);
  // Without the zeros and the byte order mark, the start of UTF-16 reads like ASCII.
  const start = String.fromCharCode(
    ...unzipped.bytes.subarray(0, 256).filter((byte) => byte > 0 && byte < 0x80),
  );
  const isJson = looksLikeCodinGame(start) && !start.includes('formatbotreel');
  return isJson ? importCodinGame(decodeText(unzipped.bytes)) : readUnzipped(unzipped);
}
