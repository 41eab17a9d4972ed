// A position is a place in a match's time: 0 is the start, N is the end of turn N, and a fraction lies inside the
// next turn, of which each phase takes an equal part. Only this module rounds positions.

/** A position this close to the end of a phase is at that end. Thirds and sums of frames are never exact. */
const TOLERANCE = 1e-6;
/** Too little of a turn for anything to have moved. */
const INSTANT = 1e-4;

/** How many phases are over, counted from the start of the match. */
export function phasesOver(position: number, phases: number): number {
  return Math.floor(position * phases + TOLERANCE);
}

/** How many phases have begun, counted from the start of the match. */
export function phasesBegun(position: number, phases: number): number {
  return Math.max(0, Math.ceil(position * phases - TOLERANCE));
}

export function turnsOver(position: number): number {
  return phasesOver(position, 1);
}

/** The turn that is playing, or has just ended. At the very start it is 0. */
export function turnOf(position: number): number {
  return phasesBegun(position, 1);
}

/** Of that turn, the phase that is playing or has just ended, counted from 0. */
export function phaseOf(position: number, phases: number): number {
  return (phasesBegun(position, phases) + phases - 1) % phases;
}

/** How far the phase that is playing has got, to three decimals. Undefined between two phases. */
export function partOfPhase(position: number, phases: number): number | undefined {
  const over = phasesOver(position, phases);
  if (over === phasesBegun(position, phases)) return undefined;
  return clamp(Math.round((position * phases - over) * 1000), 1, 999) / 1000;
}

/** Where a turn is the current one, and the board is still the one that the bots saw. */
export function startOf(turn: number): number {
  return turn - 1 + INSTANT;
}

export function endOfPhase(turn: number, phase: number, phases: number): number {
  return turn - 1 + (phase + 1) / phases;
}

/** Where `count` steps lead, with `parts` of them to a turn. From between two marks, the first goes to the next in its direction. */
export function stepped(position: number, count: number, parts: number): number {
  const steps = Math.trunc(count);
  if (!steps) return position;
  return ((steps > 0 ? phasesOver : phasesBegun)(position, parts) + steps) / parts;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}
