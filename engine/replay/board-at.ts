import type { Board, Replay, Rules } from '../../formats/replay/model.ts';
import { drawnPlayback } from '../games/drawn/playback.ts';
import type { Recording } from '../game/game.ts';
import { playbackOf } from '../games/registry.ts';
import { createRecording } from './recording.ts';

/** Users ask for board after board of one plain replay, which must not be folded from its start each time. */
const recordings = new WeakMap<Replay, Recording>();

/**
 * The board at a position: 0 is the start, and N is after turn N. A fraction includes the phases of the next turn
 * that are over by then. It folds events and never runs the rules. The board is yours to change.
 */
export function boardAt<B extends Board>(replay: Replay<Rules, B>, position: number): B {
  const { header } = replay;
  const recording =
    recordings.get(replay) ??
    createRecording(header.drawing ? drawnPlayback(header) : playbackOf(header.game), {
      ...replay,
      turns: [],
    });
  // A turn that is refused leaves its recording half changed.
  recordings.delete(replay);
  const last = position >= recording.start ? position : Infinity;
  while (recording.end < last && recording.turns.length < replay.turns.length)
    recording.append(replay.turns[recording.turns.length]!);
  recordings.set(replay, recording);
  const board = recording.boardAt(position);
  return (recording.game.copies ? structuredClone(board) : board) as B;
}
