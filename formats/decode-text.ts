import { TextDecoder as StandardDecoder } from '@exodus/bytes/encoding-lite.js';
import { InputError } from './errors.ts';
import { KIB } from './limits.ts';

/** Node 20 reads Windows-1252 as Latin-1. Browsers read it right, so their builds leave the library out. */
const Decoder = import.meta.env.SSR ? StandardDecoder : TextDecoder;

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with or without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new Decoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    text = new Decoder('windows-1252').decode(bytes);
  }
  if (text.includes('\0')) throw new InputError('This is not a text file. Save it as plain text in UTF-8.');
  return text;
}

/** The start of any file as text, to tell what kind it is. What is not text comes out garbled. */
export function decodeStart(bytes: Uint8Array): string {
  return new Decoder(encodingOf(bytes)).decode(bytes.subarray(0, 16 * KIB));
}
