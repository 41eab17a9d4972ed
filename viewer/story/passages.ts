/** Runs of turns, as the element and exports both read and title them. */

import type { Caption } from '../../formats/replay/model.ts';

/** Both ends are included. */
export type Turns = Pick<Caption, 'from' | 'to'>;

function readRange(text: string): Turns | undefined {
  const [, first, dash, last] = /^(\d*)(?: *([-–]) *(\d*))?$/.exec(text.trim()) ?? [];
  if (!first && !last) return undefined;
  return { from: Number(first || 0), to: Number((dash ? last : first) || Infinity) };
}

/** Reads `10-30`, `10-`, `-30`, `12`, or several with commas between. An open start is 0, and an open end is Infinity. */
export function readTurns(text: string): Turns[] | undefined {
  const ranges = text.split(',').map(readRange);
  return ranges.every((range) => range !== undefined) ? ranges : undefined;
}

export function overlap(a: Turns, b: Turns): boolean {
  return a.from <= b.to && b.from <= a.to;
}

/** In order, with those made one that overlap, or start within `reach` turns of another's end. */
export function merged(ranges: readonly Turns[], reach = 1): Turns[] {
  const runs: Turns[] = [];
  for (const { from, to } of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = runs.at(-1);
    if (last && from <= last.to + reach) last.to = Math.max(last.to, to);
    else runs.push({ from, to });
  }
  return runs;
}

/** Adds captions to others, of which those that they overlap give way. */
export function overlaid<T extends Caption>(under: readonly T[], over: readonly T[]): T[] {
  const isClear = (caption: T): boolean => !over.some((own) => overlap(own, caption));
  return [...under.filter(isClear), ...over].sort((a, b) => a.from - b.from);
}
