import { InputError, messageOf } from '../../formats/errors.ts';
import { concatBytes } from '../../formats/bytes.ts';
import { inBytes, LIMITS } from '../../formats/limits.ts';

async function request(url: string, signal?: AbortSignal): Promise<Response> {
  try {
    return await fetch(url, { signal });
  } catch (error) {
    const hint =
      location.protocol === 'file:'
        ? 'Browsers do not let a page on disk read other files: serve the folder, or use "botreel export" to make one HTML file.'
        : 'Check the address, and that its server allows requests from this site.';
    throw new InputError(`Cannot fetch ${url} (${messageOf(error)}). ${hint}`);
  }
}

/** Reads in steps, so that the limit holds before the memory is spent. */
export async function fetchReplay(url: string, signal?: AbortSignal): Promise<Uint8Array> {
  const response = await request(url, signal);
  if (!response.ok || !response.body) {
    throw new InputError(
      `Cannot fetch ${url}: the server answered ${response.status} ${response.statusText}`.trim() + '.',
    );
  }
  const reader = response.body.getReader();
  const chunks: Uint8Array[] = [];
  for (let size = 0; size <= LIMITS.fileBytes; size += chunks.at(-1)!.length) {
    const { done, value } = await reader.read();
    if (done) return concatBytes(chunks);
    chunks.push(value);
  }
  await reader.cancel();
  throw new InputError(`${url} is larger than the limit of ${inBytes(LIMITS.fileBytes)}.`);
}
