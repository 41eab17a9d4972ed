import { clash } from '../../../../engine/games/clash/game.ts';
import { loadStrategy } from '../../../../engine/match/built-in-bot.ts';
import { HELD_OUT_OPPONENTS } from './held-out.ts';
import { TUNING_OPPONENTS } from './tuning.ts';

/** What makes the strategy of a built-in bot or a test opponent. */
export function maker(name) {
  return TUNING_OPPONENTS[name] ?? HELD_OUT_OPPONENTS[name] ?? loadStrategy(clash, name);
}
