import { disqualifications } from '../../../engine/match/disqualification.ts';
import { startOf } from '../../../engine/replay/position.ts';
import type { Marker } from '../../player/plugin.ts';
import { announce } from '../../player/state.ts';
import { listedEntries } from './review-list.ts';
import type { DebuggerState } from './state.ts';

interface Stop extends Marker {
  turn: number;
  unit: number | null;
}

/** One for each turn that has a listed decision, a disqualification or a change. */
export function stopsOf(state: DebuggerState): Stop[] {
  const stops = new Map<number, Stop>();
  const add = (turn: number, unit: number | null, text: string, color: string): void => {
    if (!stops.has(turn))
      stops.set(turn, { turn, unit, color, position: startOf(turn), label: `Turn ${turn}: ${text}` });
  };
  const { branch } = state.host.line;
  const parting = state.reload?.parting;
  if (branch) add(branch.turn, null, 'The branch starts', 'var(--text)');
  else if (parting?.turn)
    add(parting.turn, parting.commands[0]?.unit ?? null, 'The match changed', 'var(--text)');
  for (const failure of disqualifications(state.host.recording)) {
    if (failure) add(failure.turn, null, 'A bot is disqualified', 'var(--bad)');
  }
  for (const { turn, unit, text, player } of listedEntries(state))
    add(turn, unit, text, state.colorOf(player));
  return [...stops.values()].sort((a, b) => a.turn - b.turn);
}

export function goToMarker(state: DebuggerState, direction: 1 | -1): void {
  const { position } = state.host;
  const stops = stopsOf(state);
  const stop =
    direction > 0
      ? stops.find((to) => to.position > position)
      : stops.findLast((to) => to.position < position);
  if (stop) state.goBefore(stop.turn, stop.unit);
  announce(state.host, stop?.label ?? `There is no ${direction > 0 ? 'later' : 'earlier'} marker.`);
}
