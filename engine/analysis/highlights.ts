import { LIMITS } from '../../formats/limits.ts';
import type { Note } from '../../formats/replay/model.ts';
import type { Moment, Recording } from '../game/game.ts';
import { disqualifications } from '../match/disqualification.ts';
import { ending } from '../replay/summary.ts';

/** Turns shown before a moment, so that a spectator sees it coming. */
const LEAD_IN = 2;
const DEFAULT_TOP = 5;

function toNote({ from, to, title, interest, kind, focus, units, phase }: Moment): Note {
  const most = LIMITS.noteDrawings;
  const generated = {
    interest,
    ...(kind && { kind }),
    focus: focus.slice(0, most).map(({ x, y }) => ({ x, y })),
    ...(units && { units: units.slice(0, most) }),
    ...(phase !== undefined && { phase }),
  };
  return { from, to, title, generated };
}

/** The last turn, under the result. */
export function finale(match: Recording): Note {
  return toNote({
    from: match.end,
    to: match.end,
    title: ending(match).headline,
    interest: 0,
    kind: 'finale',
    focus: [],
  });
}

/** Where a game points out nothing, a win that was played for is still worth a look. */
function candidatesOf(match: Recording): Note[] {
  const moments = match.game.moments?.(match).map(toNote) ?? [];
  const isWon = match.turns.length > 0 && typeof match.result?.winner === 'number';
  return moments.length === 0 && isWon && !disqualifications(match).some(Boolean) ? [finale(match)] : moments;
}

/** The best moments in the order in which they happened, each with a lead-in. They do not overlap, and a dull match has none. */
export function findHighlights(match: Recording, top = DEFAULT_TOP): Note[] {
  const candidates = candidatesOf(match).toSorted((a, b) => b.generated!.interest - a.generated!.interest);
  const chosen: Note[] = [];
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
    const from = Math.max(moment.from - LEAD_IN, earliest);
    return { ...moment, from, ...(match.viewpoint && { viewpoint: match.viewpoint.player }) };
  });
}
