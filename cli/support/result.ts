import { playbackOf } from '../../engine/games.ts';
import { firstPosition } from '../../engine/replay/boards.ts';
import { playerName } from '../../engine/replay/narrate.ts';
import {
  disqualifications,
  ending,
  finalStats,
  statLabel,
  turnsPlayed,
} from '../../engine/replay/summary.ts';
import type { Replay } from '../../formats/replay/model.ts';
import { plural } from '../../formats/text.ts';
import { print, printJson, table } from './terminal.ts';

function describeResult(replay: Replay): string {
  const { game, title, seed, position } = replay.header;
  const span =
    position > 0
      ? `turns ${firstPosition(replay) + 1} to ${turnsPlayed(replay)}`
      : plural(turnsPlayed(replay), 'turn');
  const { headline, reason } = ending(replay);
  const stats = finalStats(replay);
  const keys = Object.keys(stats[0] ?? {});
  const rows = stats.map((figures, player) => [
    player,
    playerName(replay, player),
    ...keys.map((key) => figures[key] ?? ''),
  ]);
  const failures = disqualifications(replay).flatMap((failure, player) =>
    failure
      ? [
          `${playerName(replay, player)} is disqualified on turn ${failure.turn} (${failure.reason}). ${failure.detail}`,
        ]
      : [],
  );
  return [
    [playbackOf(game).title, title, seed && `seed ${seed}`, span].filter(Boolean).join(', '),
    table([['Player', 'Name', ...keys.map(statLabel)], ...rows]),
    ...failures,
    failures.length > 0 ? `${headline}.` : `${headline}. ${reason}.`,
  ].join('\n');
}

export async function printResult(replay: Replay, asJson: boolean | undefined): Promise<void> {
  // The report may need a digest, whose code is slow to load.
  if (asJson) printJson((await import('../../engine/replay/report.ts')).reportOf(replay));
  else print(describeResult(replay));
}
