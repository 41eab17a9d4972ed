import { InputError } from '../../formats/errors.ts';
import { plural } from '../../formats/text.ts';
import type { Playback } from './game.ts';

export function fewestPlayers({
  players,
  minPlayers = players,
}: Pick<Playback, 'players' | 'minPlayers'>): number {
  return minPlayers;
}

export function checkPlayerCount(
  game: Pick<Playback, 'title' | 'players' | 'minPlayers'>,
  count: number,
): void {
  const [fewest, most] = [fewestPlayers(game), game.players];
  if (count >= fewest && count <= most) return;
  throw new InputError(
    `${game.title} takes ${fewest < most ? `${fewest} to ` : ''}${plural(most, 'bot')}, but got ${count}.`,
  );
}

/** Bots that share a name are numbered, so that every message says which one it means. */
export function distinctNames(bots: readonly { name: string }[]): string[] {
  const names: string[] = [];
  for (const { name } of bots) {
    let own = name;
    for (let copy = 2; names.includes(own); copy++) own = `${name} (${copy})`;
    names.push(own);
  }
  return names;
}
