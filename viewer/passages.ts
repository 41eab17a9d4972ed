/** Runs of turns, as the element and exports both read and title them. */

import type { Caption } from '../formats/replay/model.ts';

/** Reads `10-30`, `10-`, `-30` or `12`. An open start is 0, and an open end is Infinity. */
export function readTurns(text: string): { from: number; to: number } | undefined {
  const [, first, dash, last] = /^(\d*)(?: *([-–]) *(\d*))?$/.exec(text.trim()) ?? [];
  if (!first && !last) return undefined;
  return { from: Number(first || 0), to: Number((dash ? last : first) || Infinity) };
}

/** Adds captions to others, of which those that they overlap give way. */
export function overlaid(under: readonly Caption[], over: readonly Caption[]): Caption[] {
  const isClear = ({ from, to }: Caption): boolean => over.every((own) => to < own.from || from > own.to);
  return [...under.filter(isClear), ...over]
    .map(({ from, to, title }) => ({ from, to, title }))
    .sort((a, b) => a.from - b.from);
}
