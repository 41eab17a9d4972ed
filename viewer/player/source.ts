import { concatBytes } from '../../formats/bytes.ts';
import { InputError, messageOf } from '../../formats/errors.ts';
import { inBytes, LIMITS } from '../../formats/limits.ts';

/** A download that brings nothing for this long has stalled. */
const SILENCE_SECONDS = 15;

async function request(url: string, signal?: AbortSignal): Promise<Response> {
  try {
    return await fetch(url, { signal });
  } catch (error) {
    if (error instanceof InputError) throw error;
    const hint =
      location.protocol === 'file:'
        ? 'Browsers do not let a page on disk read other files: serve the folder, or use "botreel export" to make one HTML file.'
        : 'Check the address, and that its server allows requests from this site.';
    throw new InputError(`Cannot fetch ${url} (${messageOf(error)}). ${hint}`);
  }
}

/** In pieces, so that the limit holds before the memory is spent. */
async function* piecesOf(response: Response, url: string): AsyncGenerator<Uint8Array, void> {
  if (!response.ok || !response.body) {
    throw new InputError(
      `Cannot fetch ${url}: the server answered ${response.status} ${response.statusText}`.trim() + '.',
    );
  }
  const reader = response.body.getReader();
  for (let size = 0; size <= LIMITS.fileBytes;) {
    const { done, value } = await reader.read().catch((error: unknown) => {
      throw error instanceof InputError
        ? error
        : new InputError(`The download of ${url} broke off after ${size} bytes (${messageOf(error)}).`);
    });
    if (done) return;
    size += value.length;
    yield value;
  }
  await reader.cancel();
  throw new InputError(`${url} is larger than the limit of ${inBytes(LIMITS.fileBytes)}.`);
}

async function allOf(pieces: AsyncIterable<Uint8Array>, onPiece: () => void): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const piece of pieces) {
    chunks.push(piece);
    onPiece();
  }
  return concatBytes(chunks);
}

export async function fetchReplay(url: string, signal?: AbortSignal): Promise<Uint8Array> {
  const download = new AbortController();
  signal?.addEventListener('abort', () => download.abort());
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = (): void => {
    clearTimeout(timer);
    const stall = new InputError(
      `Cannot fetch ${url}: the server sent nothing for ${SILENCE_SECONDS} seconds.`,
    );
    timer = setTimeout(() => download.abort(stall), SILENCE_SECONDS * 1000);
  };
  try {
    signal?.throwIfAborted();
    wait();
    return await allOf(piecesOf(await request(url, download.signal), url), wait);
  } finally {
    clearTimeout(timer);
  }
}

/** A file in the folder of the one at `url`. */
export function fetchBeside(url: string, name: string, signal?: AbortSignal): Promise<Uint8Array> {
  return fetchReplay(url.replace(/[?#][^]*/, '').replace(/[^/]*$/, name), signal);
}
