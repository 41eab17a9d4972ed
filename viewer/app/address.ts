import { InputError } from '../../formats/errors.ts';
import { inBytes, LIMITS } from '../../formats/limits.ts';
import { writePlace } from '../player/place.ts';
import { allOf, fetchReplay, piecesOf, request } from '../player/source.ts';
import type { PlayerState } from '../player/state.ts';
import { isFollowing, placeOf } from '../player/transport.ts';
import { FOLLOW_QUERY, LIVE_TYPE, replayPath } from './catalog.ts';

/** A replay that the page can show: one of the server's, by its name, or a file that was dropped. */
export type ReplayFile = string | File;

export function nameOf(reel: ReplayFile): string {
  return typeof reel === 'string' ? reel : reel.name;
}

/** The page that shows one of the server's replays, or compares two. */
export function addressOf(...names: string[]): string {
  return `/?${new URLSearchParams(names.map((name) => ['replay', name])).toString()}`;
}

export async function bytesOf(reel: ReplayFile): Promise<Uint8Array> {
  if (typeof reel === 'string') return fetchReplay(replayPath(reel));
  if (reel.size <= LIMITS.fileBytes) return new Uint8Array(await reel.arrayBuffer());
  throw new InputError(`${reel.name} is larger than the limit of ${inBytes(LIMITS.fileBytes)}.`);
}

/** Its bytes, or those that are still to come if its match is being played. */
export async function bytesOrStream(
  reel: ReplayFile,
  signal: AbortSignal,
): Promise<Uint8Array | AsyncIterable<Uint8Array>> {
  if (typeof reel !== 'string') return bytesOf(reel);
  const response = await request(`${replayPath(reel)}?${FOLLOW_QUERY}`, signal);
  const pieces = piecesOf(response, replayPath(reel));
  return response.headers.get('Content-Type') === LIVE_TYPE ? pieces : allOf(pieces);
}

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
