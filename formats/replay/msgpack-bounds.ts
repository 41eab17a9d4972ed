import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

type Payload = 'bytes' | 'items' | 'pairs';

/** For the markers that a length follows: how wide that length is, and what it counts. */
const SIZED: Record<number, [width: number, payload: Payload]> = {
  0xc4: [1, 'bytes'],
  0xc5: [2, 'bytes'],
  0xc6: [4, 'bytes'],
  0xd9: [1, 'bytes'],
  0xda: [2, 'bytes'],
  0xdb: [4, 'bytes'],
  0xdc: [2, 'items'],
  0xdd: [4, 'items'],
  0xde: [2, 'pairs'],
  0xdf: [4, 'pairs'],
};

/** The widths of the floats and integers, from marker 0xca on. */
const NUMBER_WIDTHS = [4, 8, 1, 2, 4, 8, 1, 2, 4, 8];

function headAt(bytes: Uint8Array, at: number): [width: number, payload: Payload, length: number] {
  const marker = bytes[at]!;
  if (marker < 0x80 || marker >= 0xe0 || marker === 0xc0 || marker === 0xc2 || marker === 0xc3) {
    return [0, 'bytes', 0];
  }
  if (marker < 0x90) return [0, 'pairs', marker - 0x80];
  if (marker < 0xa0) return [0, 'items', marker - 0x90];
  if (marker < 0xc0) return [0, 'bytes', marker - 0xa0];
  const numberWidth = NUMBER_WIDTHS[marker - 0xca];
  if (numberWidth) return [0, 'bytes', numberWidth];
  if (!SIZED[marker]) throw new InputError('it holds something other than plain msgpack values.');
  const [width, payload] = SIZED[marker];
  return [width, payload, bytes.subarray(at + 1, at + 1 + width).reduce((sum, byte) => sum * 256 + byte, 0)];
}

/**
 * Where the msgpack value that starts at `start` ends, or null if the bytes run out first.
 * A decoder allocates whatever a value claims to hold, so the claims are checked here before it sees them.
 */
export function endOfValue(bytes: Uint8Array, start: number): number | null {
  const unread = [1];
  let claimed = 1;
  let at = start;
  while (unread.length > 0) {
    if (at >= bytes.length) return null;
    const [width, payload, length] = headAt(bytes, at);
    at += 1 + width;
    unread[unread.length - 1]!--;
    if (payload === 'bytes') {
      if (length > LIMITS.unpackedBytes) throw new InputError(`a string claims ${length} bytes.`);
      at += length;
    } else {
      unread.push(payload === 'pairs' ? 2 * length : length);
      claimed += unread.at(-1)!;
      if (claimed > LIMITS.recordValues) {
        throw new InputError(`a record claims ${claimed} values, and the limit is ${LIMITS.recordValues}.`);
      }
      if (unread.length > LIMITS.nesting) throw new InputError(`values nest deeper than ${LIMITS.nesting}.`);
    }
    while (unread.at(-1) === 0) unread.pop();
  }
  return at <= bytes.length ? at : null;
}
