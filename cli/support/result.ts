import { devNull } from 'node:os';
import type { Recording } from '../../engine/game/game.ts';
import { playbackFor } from '../../engine/games/registry.ts';
import { disqualifications } from '../../engine/match/disqualification.ts';
import { Match, replayTurns } from '../../engine/match/match.ts';
import { checkWritable } from '../../engine/node/output.ts';
import { type Destination, recordTo } from '../../engine/node/replay-files.ts';
import { playerName } from '../../engine/replay/narrate.ts';
import { reportResult } from '../../engine/replay/report.ts';
import {
  ending,
  endsInFailure,
  finalRanks,
  finalStats,
  gameTitle,
  statLabel,
  turnsPlayed,
} from '../../engine/replay/summary.ts';
import type { Note, Replay } from '../../formats/replay/model.ts';
import { plural, shortened } from '../../formats/text.ts';
import type { RecordFlags } from './flags.ts';
import { print, printJson, table, tell } from './terminal.ts';

/** Without `--out`, an earlier replay is never overwritten. */
function namesFor({ header }: Match): Destination {
  const stem = [
    header.drawing ? header.game.replace(/^drawn-/, '') : header.game,
    header.seed ?? header.title,
  ]
    .filter(Boolean)
    .join('-')
    .replace(/[^\w-]+/g, '-')
    .toLowerCase()
    .slice(0, 60);
  return (copy) => (copy === 1 ? `${stem}.reel` : `${stem}-${copy}.reel`);
}

/** Another referee gives its match only at the end, so a file that would be refused then is refused first. */
export async function awaitMatch(
  { out, force, input }: { out?: string; force?: boolean; input?: string },
  play: () => Promise<Replay>,
  notes?: readonly Note[],
): Promise<Match> {
  if (out !== undefined && out !== devNull)
    checkWritable(out, { kind: 'replay', notes, isWhole: true }, { force, input });
  const replay = await play();
  return new Match(await playbackFor(replay.header), replay.header, replayTurns(replay));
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

function describeResult(replay: Replay | Recording): string {
  const { title, seed, position } = replay.header;
  const span =
    position > 0 ? `turns ${position + 1} to ${turnsPlayed(replay)}` : plural(turnsPlayed(replay), 'turn');
  const { headline, reason } = ending(replay);
  const stats = finalStats(replay);
  const keys = Object.keys(stats[0] ?? {});
  const ranks = stats.length > 2 && !keys.includes('rank') ? finalRanks(replay) : undefined;
  const rows = stats.map((figures, player) => [
    player,
    playerName(replay, player),
    ...(ranks ? [ranks[player]!] : []),
    ...keys.map((key) => (figures[key] === undefined ? '' : shortened(figures[key]))),
  ]);
  const failures = disqualifications(replay).flatMap((failure, player) =>
    failure
      ? [
          `${playerName(replay, player, failure.turn)} is disqualified on turn ${failure.turn} (${failure.reason}). ${failure.detail}`,
        ]
      : [],
  );
  return [
    [gameTitle(replay), title, seed && `seed ${seed}`, span].filter(Boolean).join(', '),
    table([['Player', 'Name', ...(ranks ? ['Rank'] : []), ...keys.map(statLabel)], ...rows]),
    ...failures,
    endsInFailure(replay) ? `${headline}.` : `${headline}. ${reason.replace(/[^.!?]$/, '$&.')}`,
  ].join('\n');
}

export function printResult(replay: Replay | Recording, asJson: boolean | undefined): void {
  if (asJson) printJson(reportResult(replay));
  else print(describeResult(replay));
}
