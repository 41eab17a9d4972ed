import type { Moment, Recording } from '../game/game.ts';
import { disqualifications } from '../match/disqualification.ts';
import { ending } from '../replay/summary.ts';

/** Turns shown before a moment, so that a spectator sees it coming. */
const LEAD_IN = 2;
const DEFAULT_TOP = 5;

/** The last turn, under the result. */
export function finale(match: Recording): Moment {
  return { from: match.end, to: match.end, title: ending(match).headline, interest: 0, focus: [] };
}

/** Where a game points out nothing, a win that was played for is still worth a look. */
function candidatesOf(match: Recording): Moment[] {
  const moments = match.game.moments?.(match) ?? [];
  const isWon = match.turns.length > 0 && typeof match.result?.winner === 'number';
  return moments.length === 0 && isWon && !disqualifications(match).some(Boolean) ? [finale(match)] : moments;
}

/** The best moments in the order in which they happened, each with a lead-in. They do not overlap, and a dull match has none. */
export function findHighlights(match: Recording, top = DEFAULT_TOP): Moment[] {
  const candidates = candidatesOf(match).toSorted((a, b) => b.interest - a.interest);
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
