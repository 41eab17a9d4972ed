import { Unpackr } from 'msgpackr/unpack';
import { InputError } from '../errors.ts';
import { validate } from '../validate.ts';
import type { Header, Result } from './model.ts';
import { resultSchema } from './schema.ts';

/** Give it only records that `endOfValue` has measured. */
export const unpackr = new Unpackr({ useRecords: false, mapsAsObjects: true, int64AsType: 'number' });

export function readResult(value: unknown, header: Header): Result {
  const result = validate(resultSchema, value, 'the result');
  const players = header.players.length;
  if (
    result.scores.length !== players ||
    result.stats.length !== players ||
    (result.winner ?? 0) >= players
  ) {
    throw new InputError('it does not match the players.');
  }
  return result;
}
