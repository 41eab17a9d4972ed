/** What the bots of a match said with marked lines. */

import { type LogLine, type Mark, readLog, readNonShapes } from '../../formats/drawing-lines.ts';
import type { Answer, Replay } from '../../formats/replay/model.ts';
import { isUnitId } from '../game/units.ts';

type MarkLine<Kind> = Extract<Mark, { kind: Kind }> & Pick<LogLine, 'place'> & { line: string };

/** A whole log is large, so only a few are kept: enough for all players on a turn and the one before. */
const KEPT_LOGS = 16;
const logs = new Map<Answer | undefined, LogLine[]>();
const nonShapes = new WeakMap<Answer, LogLine[]>();

export function logOf(answer: Answer | undefined): LogLine[] {
  const log = logs.get(answer) ?? readLog(answer?.stderr ?? '', answer?.orders.length ?? 0);
  logs.delete(answer);
  if (logs.set(answer, log).size > KEPT_LOGS) logs.delete(logs.keys().next().value);
  return log;
}

export function unitOfLine({ orders }: Answer, { place }: Pick<LogLine, 'place'>): number | null {
  const id = orders[place ?? -1]?.unit;
  return id !== undefined && isUnitId(id) ? id : null;
}

export function marksOf<Kind extends 'value' | 'option' | 'flag' | 'layer' | 'board'>(
  answer: Answer,
  kind: Kind,
): MarkLine<Kind>[] {
  if (!answer.stderr?.includes(`@${kind}`)) return [];
  if (!nonShapes.has(answer)) nonShapes.set(answer, readNonShapes(answer.stderr, answer.orders.length));
  return nonShapes
    .get(answer)!
    .flatMap(({ mark, place, text: line }) =>
      mark!.kind === kind ? ({ ...mark, place, line } as MarkLine<Kind>) : [],
    );
}

/** The first that the bot named, on whichever turn. */
export function botBoardOf({ turns }: Replay, player: number): MarkLine<'board'> | undefined {
  for (const { answers } of turns) {
    const [board] = marksOf(answers[player]!, 'board');
    if (board) return board;
  }
  return undefined;
}
