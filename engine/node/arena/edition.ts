import { version } from '../../../package.json';
import type { Terms } from '../../arena/batch.ts';
import type { Game } from '../../game.ts';
import { hashOf } from '../bots/build-cache.ts';
import { readBytes } from '../files.ts';

/** What this machine would play a game with. Results that were played with anything else do not mix with ours. */
export function editionOf(
  game: Game,
  gameFile: string | undefined,
): Pick<Terms, 'version' | 'game' | 'edition'> {
  const content = gameFile ? `-${hashOf([readBytes(gameFile)])}` : '';
  return { version, game: game.id, edition: `${game.revision}${content}` };
}
