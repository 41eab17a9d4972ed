import { writePlace } from '../player/place.ts';
import type { PlayerState } from '../player/state.ts';
import { isFollowing, placeOf } from '../player/transport.ts';

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 120;

/** Gives the function to call whenever the turn, the phase or the selection may have changed. */
export function addressKeeper(current: () => PlayerState | undefined): () => void {
  let timer: number | undefined;
  let before: string;
  return () => {
    if (timer === undefined) before = location.href;
    timer ??= window.setTimeout(() => {
      timer = undefined;
      // The reader has gone to another address in the meantime, which must not be overwritten.
      if (location.href !== before) return;
      const state = current();
      // Without a place, a reload goes on following a live match.
      const place =
        state && isFollowing(state)
          ? location.pathname + location.search
          : state && writePlace(placeOf(state));
      if (place) history.replaceState(history.state, '', place);
    }, ADDRESS_DELAY_MS);
  };
}
