/** How the players stand and how the match ended, as the element and exports both show it. */

import type { Recording } from '../../engine/game/game.ts';
import { playerName } from '../../engine/replay/narrate.ts';
import {
  CLIP_OUTCOME,
  decidingFigures,
  ending,
  endsInFailure,
  failureSentences,
  figuresText,
  finalStats,
} from '../../engine/replay/summary.ts';
import type { Board, Replay } from '../../formats/replay/model.ts';

/** Each player's figures. At the end they are the result's, which the board may not show: a lost run scores 0. */
export function statsAt(recording: Recording, position: number, board: Board): Record<string, number>[] {
  if (position === recording.end) return finalStats(recording);
  const {
    game,
    header: { players },
  } = recording;
  return players.map((_, player) => game.stats(board, player));
}

/** Such as "As mine sees it". */
export function describeViewpoint(recording: Recording): string | undefined {
  return recording.viewpoint && `As ${playerName(recording, recording.viewpoint.player)} sees it`;
}

/** Whether the point of view is another player's, who knows only part of what this one has and does. */
export function isHiddenPlayer({ viewpoint }: Recording, player: number): boolean {
  return viewpoint !== undefined && viewpoint.player !== player;
}

/** Such as "mine vs brawler". */
export function describePlayers({ header }: Replay): string {
  return header.players.map(({ name }) => name).join(' vs ');
}

/** A clip or a scenario just stops, and a card would only cover its last picture. */
export function isClip({ result }: Replay): boolean {
  return result?.outcome === CLIP_OUTCOME;
}

export function endCard(replay: Recording): { headline: string; reason: string } {
  const { headline, reason } = ending(replay);
  if (!replay.result || !endsInFailure(replay)) return { headline, reason };
  if (replay.header.players.length === 1) return { headline: 'Disqualified', reason };
  return { headline, reason: `Disqualified: ${reason}` };
}

/** Such as "brawler wins · mine crashed on turn 80 · Robots 32 to 24". */
export function resultLine(replay: Recording): string {
  const figures = decidingFigures(replay);
  return [
    ending(replay).headline,
    ...failureSentences(replay),
    ...(figures ? [figuresText(figures)] : []),
  ].join(' · ');
}
