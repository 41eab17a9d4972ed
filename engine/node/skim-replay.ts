import { unzip } from '../../formats/gzip.ts';
import type { Replay } from '../../formats/replay/model.ts';
import { looksLikeReplay, readUnzipped, skimTurns } from '../../formats/replay/read.ts';
import { playbackOf } from '../games.ts';
import { MATCH_EVENTS } from '../match/disqualification.ts';
import { aboutFile } from './files.ts';

/**
 * A replay that is only good for its result, which is much quicker to get. Every checksum is still checked.
 * Gives nothing where the result is not the whole story: the replay is incomplete, or a bot was disqualified.
 */
export function skimReplay(path: string, file: Uint8Array): Replay | undefined {
  return aboutFile(path, () => {
    const unzipped = unzip(file);
    if (!looksLikeReplay(unzipped.bytes)) return undefined;
    const replay = readUnzipped(unzipped, skimTurns);
    playbackOf(replay.header.game);
    const endsBadly = replay.turns.at(-1)?.events.some(({ type }) => type in MATCH_EVENTS);
    return replay.result && !endsBadly ? replay : undefined;
  });
}
