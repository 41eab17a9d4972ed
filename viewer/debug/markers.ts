import { disqualifications } from '../../engine/replay/summary.ts';
import type { Marker } from '../player/debug-host.ts';
import { startOf } from '../player/moment.ts';
import type { Desk } from './desk.ts';

/** More would only lie on top of each other. */
const DRAWN_MARKERS = 300;

interface Stop extends Marker {
  turn: number;
  unit: number | null;
}

/** One for each turn that has a mistake, a disqualification or a change. */
export function stopsOf(desk: Desk): Stop[] {
  const stops = new Map<number, Stop>();
  const add = (turn: number, unit: number | null, text: string, color: string): void => {
    if (!stops.has(turn))
      stops.set(turn, { turn, unit, color, position: startOf(turn), label: `Turn ${turn}: ${text}` });
  };
  const { branch } = desk.whatIf;
  const parting = desk.reload?.parting;
  if (branch) add(branch.turn, null, 'The branch starts', 'var(--text)');
  else if (parting?.turn)
    add(parting.turn, parting.commands[0]?.unit ?? null, 'The match changed', 'var(--text)');
  for (const failure of disqualifications(desk.host.recording)) {
    if (failure) add(failure.turn, null, 'A bot is disqualified', 'var(--bad)');
  }
  for (const { turn, unit, text, player } of desk.mistakesIn(desk.study))
    add(turn, unit, text, desk.colorOf(player));
  return [...stops.values()].sort((a, b) => a.turn - b.turn);
}

export function thinnedOut<T>(markers: T[]): T[] {
  const every = Math.ceil(markers.length / DRAWN_MARKERS);
  return markers.filter((_, index) => index % every === 0);
}

export function goToMarker(desk: Desk, direction: 1 | -1): void {
  const { position } = desk.host;
  const stops = stopsOf(desk);
  const stop =
    direction > 0
      ? stops.find((to) => to.position > position)
      : stops.findLast((to) => to.position < position);
  if (stop) desk.goBefore(stop.turn, stop.unit);
  desk.host.announce(stop?.label ?? `There is no ${direction > 0 ? 'later' : 'earlier'} marker.`);
}
