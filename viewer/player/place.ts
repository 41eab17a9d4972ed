import { clamp, endOfPhase, partOfPhase, phaseOf, startOf, turnOf } from '../../engine/replay/position.ts';

/** A place in a replay, as the fragment of an address holds it: `#player=final&turn=41&phase=attack&unit=7`. */
export interface Place {
  /** The element's id, or its index on the page. Without it, the first is meant. */
  player?: string;
  turn: number;
  /** By name. The place is just after that phase of the turn, in place of after the whole turn. */
  phase?: string;
  /** How far that phase has got, from 0 to 1, if it is not over. */
  part?: number;
  unit?: number;
}

/** In place of a phase: the commands are given, and none has resolved. */
const START = 'start';

export function placeAt(position: number, phases: readonly string[]): Place {
  const [turn, phase] = [turnOf(position), phaseOf(position, phases.length)];
  if (position === startOf(turn)) return { turn, phase: START };
  const part = partOfPhase(position, phases.length);
  return phase === phases.length - 1 ? { turn, part } : { turn, phase: phases[phase]!, part };
}

export function positionOf({ turn, phase, part = 1 }: Place, phases: readonly string[]): number {
  const index = phases.indexOf(phase ?? '');
  if (index < 0 && phase === START) return startOf(turn);
  const end = index < 0 ? turn : endOfPhase(turn, index, phases.length);
  return end - (1 - clamp(part, 0, 1)) / phases.length;
}

export function numberIn(text: string | null): number | undefined {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** A site that routes by the fragment, as in `#/guide?turn=3`, has its fields after the route. */
function splitFragment(fragment: string): { route: string | undefined; fields: URLSearchParams } {
  const [, route, query] = /^#?(?:(!?\/[^?]*)\??)?(.*)/s.exec(fragment)!;
  return { route, fields: new URLSearchParams(query) };
}

export function readPlace(fragment: string): Place | undefined {
  const fields = splitFragment(fragment).fields;
  const turn = numberIn(fields.get('turn'));
  if (turn === undefined) return undefined;
  const [player, phase] = ['player', 'phase'].map((name) => fields.get(name) ?? undefined);
  return { player, turn, phase, part: numberIn(fields.get('part')), unit: numberIn(fields.get('unit')) };
}

/** It keeps the route of the `current` fragment, and that route's own fields. */
export function writePlace({ player, turn, phase, part, unit }: Place, current = ''): string {
  const { route, fields } = splitFragment(splitFragment(current).route ? current : '');
  for (const [name, value] of Object.entries({ player, turn, phase, part, unit })) {
    if (value === undefined) fields.delete(name);
    else fields.set(name, String(value));
  }
  return `#${route === undefined ? '' : `${route}?`}${fields.toString()}`;
}
