import { isUnitId } from '../../../engine/game/units.ts';
import type { Replay } from '../../../formats/replay/model.ts';
import { logOf, unitOfLine } from './turn-analysis.ts';

/** A line of stderr, or a unit's message. */
export interface LogEntry {
  turn: number;
  player: number;
  unit: number | null;
  text: string;
  problem?: string;
}

/**
 * The lines of a match that hold the text, in any case. Without a text, all that are no drawing.
 * They come one by one, so that the first page of a huge log costs little.
 */
export function* searchLogs({ turns }: Replay, query: string): Generator<LogEntry, void> {
  const wanted = query.toLowerCase();
  const holds = (text: string | undefined): text is string => !!text && text.toLowerCase().includes(wanted);
  for (const { turn, answers } of turns) {
    for (const [player, answer] of answers.entries()) {
      for (const line of holds(answer.stderr) ? logOf(answer) : []) {
        const { text, mark, problem } = line;
        if (holds(text) && (wanted || !mark))
          yield { turn, player, unit: unitOfLine(answer, line), text, problem };
      }
      for (const { unit, message } of answer.orders) {
        if (holds(message)) yield { turn, player, unit: isUnitId(unit) ? unit : null, text: message };
      }
    }
  }
}
