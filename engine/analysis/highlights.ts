import type { Moment, Recording } from '../game/game.ts';
import { ending } from '../replay/summary.ts';

/** Turns shown before a moment, so that a spectator sees it coming. */
const LEAD_IN = 2;
const DEFAULT_TOP = 5;

/** Even a match in which nothing stands out has an end. */
function finale(match: Recording): Moment[] {
  const last = match.end;
  if (match.turns.length === 0) return [];
  return [{ from: last, to: last, title: ending(match).headline, interest: 0, focus: [] }];
}

/** The best moments in the order in which they happened, each with a lead-in. They do not overlap. */
export function findHighlights(match: Recording, top = DEFAULT_TOP): Moment[] {
  const moments = match.game.moments?.(match) ?? [];
  const candidates = (moments.length > 0 ? moments : finale(match)).toSorted(
    (a, b) => b.interest - a.interest,
  );
  const chosen: Moment[] = [];
  // Moments with room for their whole lead-in come first; the others may fill the list up.
  for (const gap of [LEAD_IN, 1]) {
    for (const moment of candidates) {
      const isClear = chosen.every((other) => moment.from - gap > other.to || moment.to < other.from - gap);
      if (isClear && chosen.length < top) chosen.push(moment);
    }
  }
  chosen.sort((a, b) => a.from - b.from);
  return chosen.map((moment, index) => {
    const earliest = (chosen[index - 1]?.to ?? match.start) + 1;
    return { ...moment, from: Math.max(moment.from - LEAD_IN, earliest) };
  });
}
