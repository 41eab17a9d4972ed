import { InputError } from '../../formats/errors.ts';
import { inBytes, LIMITS } from '../../formats/limits.ts';
import { allOf, fetchReplay, piecesOf, request } from '../player/source.ts';
import { FOLLOW_QUERY, LIVE_TYPE, replayPath } from './catalog.ts';

/** A replay that the page can show: one of the server's, by its name, or a file that was dropped. */
export type Reel = string | File;

export function nameOf(reel: Reel): string {
  return typeof reel === 'string' ? reel : reel.name;
}

/** The page that shows one of the server's replays, or compares two. */
export function addressOf(...names: string[]): string {
  return `/?${new URLSearchParams(names.map((name) => ['replay', name])).toString()}`;
}

export async function bytesOf(reel: Reel): Promise<Uint8Array> {
  if (typeof reel === 'string') return fetchReplay(replayPath(reel));
  if (reel.size <= LIMITS.fileBytes) return new Uint8Array(await reel.arrayBuffer());
  throw new InputError(`${reel.name} is larger than the limit of ${inBytes(LIMITS.fileBytes)}.`);
}

/** Its bytes, or those that are still to come if its match is being played. */
export async function bytesOrStream(
  reel: Reel,
  signal: AbortSignal,
): Promise<Uint8Array | AsyncIterable<Uint8Array>> {
  if (typeof reel !== 'string') return bytesOf(reel);
  const response = await request(`${replayPath(reel)}?${FOLLOW_QUERY}`, signal);
  const pieces = piecesOf(response, replayPath(reel));
  return response.headers.get('Content-Type') === LIVE_TYPE ? pieces : allOf(pieces);
}
