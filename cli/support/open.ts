import type { Game, Recording } from '../../engine/game/game.ts';
import { rulesOf } from '../../engine/games/registry.ts';
import { openRecording } from '../../engine/replay/load.ts';
import { openWith } from '../../engine/node/open-replay.ts';
import { warn } from './terminal.ts';

export function warnIfIncomplete(name: string, match: Recording): Recording {
  if (!match.result) warn(`${name} is incomplete: it stops after turn ${match.end}.`);
  return match;
}

/** For commands whose own output would not tell that the replay was cut short. */
export async function openAndWarn(path: string): Promise<Recording> {
  return warnIfIncomplete(path, await openWith(path, openRecording, { onWarning: warn }));
}

export async function openWithGame(path: string): Promise<{ match: Recording; game: Game }> {
  const match = await openAndWarn(path);
  return { match, game: await rulesOf(match) };
}
