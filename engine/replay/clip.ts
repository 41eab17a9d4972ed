import { digestOf } from '../../formats/replay/digest.ts';
import type { Header, Replay, Verdict } from '../../formats/replay/model.ts';
import { playbackOf } from '../games.ts';
import { boardAt, firstPosition, lastPosition } from './boards.ts';
import { checkedTurn } from './inputs.ts';
import { CLIP_OUTCOME } from './summary.ts';

function standingAt(replay: Replay, position: number): Verdict {
  const { game, players } = replay.header;
  const board = boardAt(replay, position);
  const stats = players.map((_, player) => playbackOf(game).stats(board, player));
  return { winner: null, outcome: CLIP_OUTCOME, scores: players.map(() => 0), stats };
}

/** The turns from `from` to `to`, both included, as a replay that stands alone and verifies. */
export function clipOf(replay: Replay, from: number, to: number): Replay {
  checkedTurn(replay, from);
  checkedTurn(replay, to);
  const captions = replay.header.captions
    ?.filter((caption) => caption.to >= from && caption.from <= to)
    .map((caption) => ({ ...caption, from: Math.max(caption.from, from), to: Math.min(caption.to, to) }));
  const header: Header = {
    ...replay.header,
    // The seed's chance can only be followed from the first turn.
    chance: from === 1 ? replay.header.chance : 'recorded',
    position: from - 1,
    board: boardAt(replay, from - 1),
    ...(captions && { captions }),
  };
  const turns = replay.turns.slice(from - 1 - firstPosition(replay), to - firstPosition(replay));
  const verdict = (to === lastPosition(replay) && replay.result) || standingAt(replay, to);
  return { header, turns, result: { ...verdict, digest: digestOf({ header, turns }) } };
}
