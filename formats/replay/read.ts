import { damageIn, InputError, ReplayError } from '../errors.ts';
import { unzip, type Unzipped } from '../gzip.ts';
import { LIMITS } from '../limits.ts';
import { validate } from '../validate.ts';
import { RunningChecksum } from './checksum.ts';
import { entriesIn } from './entries.ts';
import type { Header, Replay } from './model.ts';
import { endOfValue } from './msgpack-bounds.ts';
import { readResult, unpackr } from './records.ts';
import { FORMAT_NAME, FORMAT_VERSION, headerSchema } from './schema.ts';
import { TurnCodec } from './turn-record.ts';

type Place = Parameters<typeof damageIn>[0];

const latin1 = new TextDecoder('latin1');

function blaming<T>(place: Place, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof ReplayError) throw error;
    throw damageIn(place, error instanceof InputError ? error.message : 'it cannot be decoded.');
  }
}

function* recordsOf(bytes: Uint8Array): Generator<Uint8Array, undefined> {
  for (let at = 0, end = endOfValue(bytes, 0); end !== null; at = end, end = endOfValue(bytes, at)) {
    yield bytes.subarray(at, end);
  }
}

function unpackChecked(record: Uint8Array, checksum: RunningChecksum): unknown {
  if (!checksum.matches(record)) throw new InputError('its checksum does not match.');
  return unpackr.unpack(record);
}

/** Whether these bytes, once unzipped, start like a replay of any version. */
function looksLikeReplay(bytes: Uint8Array): boolean {
  return latin1.decode(bytes.subarray(0, 24)).includes(`\xa6format\xa7${FORMAT_NAME}`);
}

/** A damaged length makes a file seem to end early, but a file that really was cut has no result at its end. */
function endsWithResult(bytes: Uint8Array): boolean {
  // Either of its last two keys is enough, since the damage may lie in the other.
  return /(\xa6digest.{46}|\xa5check\xc4.{5})$/s.test(latin1.decode(bytes.subarray(-64)));
}

function readHeader(record: Uint8Array | undefined, checksum: RunningChecksum): Header {
  if (!record) throw new InputError('the file ends inside it.');
  // A later version may lay out and check its records differently, so this comes before all else.
  const { version } = unpackr.unpack(record) as { version?: unknown };
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new ReplayError(
      'newer-format',
      `This replay is in a newer format (version ${version}; this botreel reads up to ${FORMAT_VERSION}). Update botreel to open it.`,
    );
  }
  if (version !== FORMAT_VERSION) throw new InputError('it has no valid version.');
  return validate(headerSchema, unpackChecked(record, checksum), 'the header');
}

/** Reads a `.reel` file, gzipped or not. One that was cut short yields its whole turns and no result. */
export function readReplay(file: Uint8Array | ArrayBuffer): Replay {
  return readUnzipped(unzip(file instanceof Uint8Array ? file : new Uint8Array(file)));
}

export function readUnzipped({ bytes, corrupt }: Unzipped): Replay {
  if (!looksLikeReplay(bytes)) {
    if (corrupt) throw damageIn('header', 'it cannot be unzipped.');
    const cause =
      bytes.length === 0
        ? 'The file is empty, or cut short at its very start'
        : 'This is not a botreel replay';
    throw new ReplayError('not-a-replay', `${cause}. Expected a .reel file, as "botreel play" writes.`);
  }
  const records = recordsOf(bytes);
  const checksum = new RunningChecksum();
  const first = blaming('header', () => records.next().value);
  const header = blaming('header', () => readHeader(first, checksum));
  let read = first?.length ?? 0;
  const codec = new TurnCodec(header);
  const replay: Replay = { header, turns: [], result: null };

  for (let entries = 0; ;) {
    const turn = header.position + replay.turns.length + 1;
    const record = blaming(turn, () => records.next().value);
    if (!record) {
      if (corrupt || endsWithResult(bytes.subarray(read))) throw damageIn(turn, 'its record cannot be read.');
      return replay;
    }
    read += record.length;
    const isLast = read === bytes.length;
    const value = blaming(isLast && endsWithResult(record) ? 'result' : turn, () =>
      unpackChecked(record, checksum),
    );
    if (!Array.isArray(value)) {
      // A kind of record from a later release.
      if (!Object.hasOwn(Object(value) as object, 'digest')) continue;
      if (!isLast) throw damageIn('result', 'more data follows it.');
      return { ...replay, result: blaming('result', () => readResult(value, header)) };
    }
    replay.turns.push(blaming(turn, () => codec.decode(value, turn)));
    entries += entriesIn(replay.turns.at(-1)!);
    if (turn > LIMITS.turns || entries > LIMITS.replayEntries) {
      throw new ReplayError(
        'too-large',
        `The replay has more than ${LIMITS.turns} turns or ${LIMITS.replayEntries} commands and events.`,
      );
    }
  }
}
