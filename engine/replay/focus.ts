import type { Header } from '../../formats/replay/model.ts';

/** Whose commands to look at. Without either, everyone's. */
export interface Focus {
  player?: number;
  bot?: string;
}

/** A bot that plays itself is `mine` and `mine (2)`, which are the same bot. */
export function withoutSeatNumber(name: string): string {
  return name.replace(/ \([2-8]\)$/, '');
}

export function isInFocus(focus: Focus, player: number, name: string): boolean {
  return player === (focus.player ?? player) && [name, withoutSeatNumber(name)].includes(focus.bot ?? name);
}

/** Every bot of a match: those that ended it, by seat, and then those that had a seat before a fork. */
export function listBots({ players }: Header): { name: string; player: number }[] {
  const earlier = players.flatMap((seat, player) =>
    [...new Set(seat.earlier?.map(({ name }) => name))].flatMap((name) =>
      name === seat.name ? [] : { name, player },
    ),
  );
  return [...players.map(({ name }, player) => ({ name, player })), ...earlier];
}
