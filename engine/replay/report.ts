import { digestOf } from '../../formats/replay/digest.ts';
import type { Replay } from '../../formats/replay/model.ts';
import type { Recording } from '../game/game.ts';
import { disqualifications } from '../match/disqualification.ts';
import { finalRanks, finalStats, turnsPlayed } from './summary.ts';

/** The result as `--json` prints it. In a game for one, that player's figures also stand at the top. */
export function reportResult(replay: Replay | Recording): Record<string, unknown> {
  const { header, result } = replay;
  const stats = finalStats(replay);
  const failures = disqualifications(replay);
  const ranks = finalRanks(replay);
  const head = {
    game: header.game,
    seed: header.seed,
    turns: turnsPlayed(replay),
    complete: result !== null,
    winner: result?.winner ?? null,
    outcome: result?.outcome ?? 'incomplete',
  };
  // Our own fields come first, and are set again so that no figure of the game's takes their place.
  return {
    ...head,
    ...(header.players.length === 1 && { ...stats[0], ...head }),
    digest: result?.digest ?? digestOf(replay),
    players: header.players.map(({ name }, player) => {
      const own = { name, rank: ranks?.[player] ?? null };
      return { ...own, ...stats[player], ...own, disqualified: failures[player] };
    }),
  };
}
