import type { Recording } from '../../engine/game/game.ts';
import type { Match } from '../../engine/match/match.ts';
import { type Destination, recordTo } from '../../engine/node/replay-files.ts';
import type { RecordFlags } from '../usage/flags.ts';
import { printResult } from './result.ts';
import { tell } from './terminal.ts';

/** Without `--out`, an earlier replay is never overwritten. */
function namesFor({ header }: Match): Destination {
  const stem = [header.game, header.seed ?? header.title]
    .filter(Boolean)
    .join('-')
    .replace(/[^\w-]+/g, '-')
    .toLowerCase()
    .slice(0, 60);
  return (copy) => (copy === 1 ? `${stem}.reel` : `${stem}-${copy}.reel`);
}

/** `onStart` gets the path before the first turn, so that a viewer can show the match as it is played. */
export async function recordAndReport(
  match: Match,
  flags: RecordFlags & { out?: string; input?: string },
  onStart?: (path: string) => Promise<unknown>,
): Promise<{ path: string; recording: Recording }> {
  const { out = namesFor(match), force, input } = flags;
  const { path, recording } = await recordTo(match, out, { force, input, onNotice: tell, onStart });
  printResult(recording, flags.json);
  if (!flags.json || flags.out === undefined) tell(`Saved ${path}.`);
  return { path, recording };
}
