import { nothing } from 'lit';
import { printable } from '../../../formats/text.ts';
import { section, textBox } from './parts.ts';
import type { DebuggerState } from './state.ts';

/** What the panels say in place of what takes a game's rules. */
export const NO_RULES = {
  input: "Without the game's rules, a bot's input cannot be shown, and other commands cannot be tried.",
  units: 'A drawn replay has shapes and no units. Point at the board for its tooltips.',
  commands: "Without the game's rules, units have no commands. Select one on the board to follow it.",
  review: "Without the game's rules, decisions cannot be judged. Only slow answers are listed.",
};

/** What the referee of a drawn replay said about the turn. */
export function summaryOf({ host: { recording }, turn }: DebuggerState): unknown {
  const events = (recording.header.drawing && recording.turnAt(turn)?.events) || [];
  const lines = events.flatMap(({ type, text }) =>
    type === 'summary' || type === 'marker' ? String(text) : [],
  );
  return lines.length > 0 ? section('Referee', textBox(printable(lines.join('\n')))) : nothing;
}
