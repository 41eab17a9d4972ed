import { fromBase64 } from '@exodus/bytes/base64.js';
import { concatBytes } from '../bytes.ts';
import { InputError } from '../errors.ts';
import { DRAWN_LIMITS, inBytes } from '../limits.ts';

export interface ImageSize {
  width: number;
  height: number;
}

const WEBP_HAS_EXIF = 0x08;

function jpegSize(view: DataView): ImageSize | undefined {
  for (let at = 2; view.getUint8(at) === 0xff;) {
    const marker = view.getUint8(at + 1);
    const startsFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (startsFrame) return { width: view.getUint16(at + 7), height: view.getUint16(at + 5) };
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
  return undefined;
}

function webpSize(view: DataView, variant: string): ImageSize {
  const bits = (at: number, shift: number, count: number): number =>
    (view.getUint32(at, true) >>> shift) % 2 ** count;
  if (variant === 'X') return { width: bits(23, 8, 24) + 1, height: bits(26, 8, 24) + 1 };
  if (variant === 'L') return { width: bits(21, 0, 14) + 1, height: bits(21, 14, 14) + 1 };
  return { width: bits(26, 0, 14), height: bits(26, 16, 14) };
}

/** The size that a PNG, JPEG, GIF or WebP file claims, read without decoding it. Undefined for any other file. */
export function imageSize(file: Uint8Array): ImageSize | undefined {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const start = String.fromCharCode(...file.subarray(0, 16));
  try {
    if (/^\x89PNG.{8}IHDR/s.test(start)) return { width: view.getUint32(16), height: view.getUint32(20) };
    if (start.startsWith('GIF8')) return { width: view.getUint16(6, true), height: view.getUint16(8, true) };
    if (/^RIFF.{4}WEBPVP8/s.test(start)) return webpSize(view, start[15]!);
    return start.startsWith('\xff\xd8') ? jpegSize(view) : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** All decoders turn a JPEG as its EXIF data says. For a PNG or WebP only some do, so they must not see that data. */
export function withoutExif(file: Uint8Array): Uint8Array {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const tagAt = (at: number): string => String.fromCharCode(...file.subarray(at, at + 4));
  if (tagAt(12) === 'VP8X') return file.with(20, file[20]! & ~WEBP_HAS_EXIF);
  if (tagAt(0) !== '\x89PNG') return file;
  const kept = [file.subarray(0, 8)];
  for (let at = 8, end = 0; at + 8 <= file.length; at = end) {
    // Its length, type, data and checksum.
    end = at + 12 + view.getUint32(at);
    if (tagAt(at + 4) !== 'eXIf') kept.push(file.subarray(at, end));
  }
  return concatBytes(kept);
}

export function bytesOfBase64(base64: string, subject: string): Uint8Array {
  try {
    return fromBase64(base64);
  } catch {
    throw new InputError(`${subject} is not valid base64.`);
  }
}

/** Adds up a replay's image files, and refuses the one that goes past a limit before anything decodes it. */
export class ImageBudget {
  private bytes = 0;
  private pixels = 0;

  add(file: Uint8Array, subject: string): ImageSize {
    const { imageBytes, imagePixels, imageSide } = DRAWN_LIMITS;
    const size = imageSize(file);
    if (!size?.width || !size.height)
      throw new InputError(`${subject} is not a PNG, JPEG, GIF or WebP image.`);
    const { width, height } = size;
    if (Math.max(width, height) > imageSide)
      throw new InputError(
        `${subject} is ${width} by ${height} pixels, and the limit of a side is ${imageSide}.`,
      );
    if ((this.bytes += file.length) > imageBytes)
      throw new InputError(`${subject} takes the images past the limit of ${inBytes(imageBytes)}.`);
    if ((this.pixels += width * height) > imagePixels)
      throw new InputError(
        `${subject} takes the images past the limit of ${imagePixels / 1e6} million pixels.`,
      );
    return size;
  }
}
