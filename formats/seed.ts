import { InputError } from './errors.ts';
import { quote } from './text.ts';

export function isSeed(text: string): boolean {
  return /^[+-]?\d{1,19}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
}

/** Other referees also draw seeds that have 64 bits and no sign. */
export function isRecordedSeed(text: string): boolean {
  return isSeed(text) || (/^\d{19,20}$/.test(text) && BigInt(text) < 2n ** 64n);
}

/** Seeds are signed 64-bit integers. */
export function parseSeed(seed: string | number | bigint): bigint {
  const text = String(seed).trim();
  if (isSeed(text) && (typeof seed !== 'number' || Number.isSafeInteger(seed))) return BigInt(text);
  throw new InputError(
    `The seed ${quote(text)} is not a whole number from -9223372036854775808 to 9223372036854775807.`,
  );
}
