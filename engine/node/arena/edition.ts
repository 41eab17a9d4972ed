import { version } from '../../../package.json';
import type { Terms } from '../../arena/batch.ts';
import type { Game } from '../../game.ts';

/** What this machine would play a game with. Results that were played with anything else do not mix with ours. */
export function editionOf(
  game: Game,
  gameFingerprint: string | undefined,
): Pick<Terms, 'version' | 'game' | 'edition'> {
  const content = gameFingerprint ? `-${gameFingerprint}` : '';
  return { version, game: game.id, edition: `${game.revision}${content}` };
}
