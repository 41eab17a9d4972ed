import { sameValue } from '../../formats/canonical-json.ts';
import { InputError } from '../../formats/errors.ts';
import type { Turn } from '../../formats/replay/model.ts';
import { checkReadable } from '../../formats/replay/write.ts';
import type { Recording } from '../game/game.ts';
import { createRecording } from '../replay/recording.ts';
import { Match } from './match.ts';

/**
 * Takes the turns of a match that have been played, and plays the rest, with every check that opening its replay
 * will make. So a slip in a game is named on its turn.
 */
export async function record(match: Match, afterTurn?: (turn: Turn) => Promise<void>): Promise<Recording> {
  const { game, header } = match;
  const recording = checkReadable('header', () => createRecording(game, { header, turns: [], result: null }));
  for (const turns of [match.replay.turns, match]) {
    for await (const turn of turns) {
      checkReadable(turn.turn, () => recording.append(turn));
      await afterTurn?.(turn);
    }
  }
  recording.result = match.replay.result;
  if (recording.result && !sameValue(match.stepper!.board(), recording.boardAt(recording.end)))
    throw new InputError("The game's events do not lead to its referee's board. Each change needs an event.");
  return recording;
}
