import { InputError } from '../../formats/errors.ts';
import { inBytes, LIMITS } from '../../formats/limits.ts';
import { writePlace } from '../player/place.ts';
import { fetchReplay } from '../player/source.ts';
import type { PlayerState } from '../player/state.ts';
import { isFollowing, placeOf } from '../player/transport.ts';
import { ROUTES } from './routes.ts';

const LIVE_POLL_MS = 100;

/** A replay that the page can show: one of the server's, by its name, or a file that was dropped. */
export type ReplayFile = string | File;

export function nameOf(replay: ReplayFile): string {
  return typeof replay === 'string' ? replay : replay.name;
}

/** The page that shows one of the server's replays, or compares two. */
export function addressOf(...names: string[]): string {
  return `/?${new URLSearchParams(names.map((name) => ['replay', name])).toString()}`;
}

export async function bytesOf(replay: ReplayFile, { withImages = true } = {}): Promise<Uint8Array> {
  if (typeof replay === 'string')
    return fetchReplay(ROUTES.replays + encodeURIComponent(replay) + (withImages ? '?images' : ''));
  if (replay.size <= LIMITS.fileBytes) return new Uint8Array(await replay.arrayBuffer());
  throw new InputError(`${replay.name} is larger than the limit of ${inBytes(LIMITS.fileBytes)}.`);
}

export function delay(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** The bytes of a match that is being played, as they come. */
export async function* liveBytes(version: string, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  for (let from = 0; ; await delay(LIVE_POLL_MS)) {
    const response = await fetch(`${ROUTES.live}?version=${version}&from=${from}`, { signal });
    if (response.status !== 200) return;
    const piece = new Uint8Array(await response.arrayBuffer());
    from += piece.length;
    if (piece.length > 0) yield piece;
  }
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
