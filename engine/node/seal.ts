/** An export ends in a comment with the hash of all that comes before, so it is known for ours until somebody edits it. */

import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import CRC32 from 'crc-32';

/** No format's comment takes more, with what follows it. */
export const SEAL_BYTES = 64;

const latin1 = (text: string): Buffer => Buffer.from(text, 'latin1');

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value >>> 0);
  return bytes;
}

function pngChunk(type: string, data: string): Buffer {
  const body = latin1(type + data);
  return Buffer.concat([uint32(data.length), body, uint32(CRC32.buf(body))]);
}

/** A comment in each format, and how many bytes of the file must still follow it. */
const COMMENTS = {
  png: { trailer: 12, wrap: (text) => pngChunk('tEXt', `Software\0${text}`) },
  gif: { trailer: 1, wrap: (text) => latin1(`\x21\xfe${String.fromCharCode(text.length)}${text}\0`) },
  mp4: { trailer: 0, wrap: (text) => Buffer.concat([uint32(8 + text.length), latin1(`free${text}`)]) },
  webm: { trailer: 0, wrap: (text) => latin1(`\xec${String.fromCharCode(0x80 + text.length)}${text}`) },
  js: { trailer: 0, wrap: (text) => latin1(`// ${text}\n`) },
  // JSON has no comments, so the last record gets a field.
  jsonl: { trailer: 2, wrap: (text) => latin1(`,"seal":"${text}"`) },
  html: { trailer: 0, wrap: (text) => latin1(`<!-- ${text} -->\n`) },
} satisfies Record<string, { trailer: number; wrap(text: string): Buffer }>;

export type SealedFormat = keyof typeof COMMENTS;

export function hashContent(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}

export function seal(path: string, format: SealedFormat): void {
  const { trailer, wrap } = COMMENTS[format];
  const bytes = fs.readFileSync(path);
  const end = bytes.length - trailer;
  fs.truncateSync(path, end);
  const comment = wrap(`botreel ${hashContent(bytes.subarray(0, end))}`);
  fs.appendFileSync(path, Buffer.concat([comment, bytes.subarray(end)]));
}

export function isSealed(bytes: Buffer): boolean {
  const [text, hash] = /botreel ([\da-f]{16})/.exec(bytes.subarray(-SEAL_BYTES).toString('latin1')) ?? [];
  if (!text) return false;
  return Object.values(COMMENTS).some(({ trailer, wrap }) => {
    const comment = wrap(text);
    const end = bytes.length - trailer - comment.length;
    return (
      comment.equals(bytes.subarray(end, end + comment.length)) &&
      hashContent(bytes.subarray(0, end)) === hash
    );
  });
}

/** JSON lines that were sealed, and have been edited since. */
export function hasBrokenSeal(bytes: Buffer): boolean {
  return /"seal": ?"botreel [\da-f]{16}"/.test(bytes.toString('latin1')) && !isSealed(bytes);
}
