import { digestOf } from '../../formats/replay/digest.ts';
import type { Header, Replay } from '../../formats/replay/model.ts';
import { boardAt, firstPosition, lastPosition } from './boards.ts';
import { checkedTurn } from './inputs.ts';
import { clipVerdict } from './summary.ts';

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
  const verdict = (to === lastPosition(replay) && replay.result) || clipVerdict(replay, to);
  return { header, turns, result: { ...verdict, digest: digestOf({ header, turns }) } };
}
