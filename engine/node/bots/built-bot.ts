import { InputError } from '../../../formats/errors.ts';
import type { Game } from '../../game/game.ts';
import type { Bot, Player } from '../../match/bot.ts';
import { FileStamps } from '../file-stamps.ts';
import type { Product } from './toolchain.ts';

/**
 * Starts a bot from the cache, which may be cleaned at any moment of a long arena. A build that has gone is made
 * again, and a bot that fails while its build is being taken away has not lost.
 */
export function startFromBuild<T extends Product>(
  source: string,
  first: T,
  buildAgain: () => Promise<T>,
  start: (product: T, game: Game, player: number) => Promise<Player>,
): Bot['start'] {
  let product = first;
  let stamps = new FileStamps(first.build?.files);
  return async (game, index) => {
    if (stamps.changed) {
      const again = await buildAgain();
      if (again.fingerprint !== first.fingerprint)
        throw new InputError(`${source} has changed since it was loaded. Start again.`);
      [product, stamps] = [again, new FileStamps(again.build?.files)];
    }
    const startedFrom = stamps;
    const player = await start(product, game, index);
    return {
      async ask(question) {
        const reply = await player.ask(question);
        if (reply.failure && startedFrom.changed)
          throw new InputError(`The build of ${source} was deleted or changed while it played. Start again.`);
        return reply;
      },
      close: () => player.close?.(),
    };
  };
}
