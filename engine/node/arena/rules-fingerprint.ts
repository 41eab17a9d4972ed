import type { Game } from '../../game/game.ts';

/** The revision of a game's rules, and the content of a user's game file. Results of two fingerprints do not mix. */
export function rulesFingerprint(game: Game, fileFingerprint: string | undefined): string {
  return fileFingerprint ? `${game.revision}-${fileFingerprint}` : `${game.revision}`;
}
