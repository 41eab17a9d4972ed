import { crc32, gunzipSync } from 'node:zlib';
import { LIMITS } from '../../formats/limits.ts';
import type { Replay, Turn } from '../../formats/replay/model.ts';
import { endOfValue } from '../../formats/replay/msgpack-bounds.ts';
import { readResult, unpackr } from '../../formats/replay/records.ts';
import { FORMAT_NAME, FORMAT_VERSION, headerSchema, type TurnRecord } from '../../formats/replay/schema.ts';
import { validate } from '../../formats/validate.ts';
import { playbackOf } from '../games.ts';
import { MATCH_EVENTS } from '../match/disqualification.ts';

/** msgpack's way to announce the 4 bytes of checksum that end a record. */
const CHECKSUM_MARK = Buffer.of(0xc4, 4);
/** The mark may also turn up inside a record, but not this often. */
const MOST_MARKS = 4 * LIMITS.turns;

/** Splits the bytes wherever a right checksum stands, which needs no decoding. Gives nothing if bytes are left over. */
function splitAtChecksums(bytes: Buffer): Buffer[] {
  const records: Buffer[] = [];
  let start = 0;
  let summed = 0;
  let sum = 0;
  for (let marks = 0; start < bytes.length; marks++) {
    const mark = bytes.indexOf(CHECKSUM_MARK, summed);
    if (mark < 0 || marks > MOST_MARKS) return [];
    sum = crc32(bytes.subarray(summed, (summed = mark + CHECKSUM_MARK.length)), sum);
    if (bytes.readUInt32BE(summed) === sum) records.push(bytes.subarray(start, (start = summed += 4)));
  }
  return records;
}

function unpack(record: Buffer | undefined): unknown {
  return record && endOfValue(record, 0) === record.length ? unpackr.unpack(record) : undefined;
}

/** Only a turn is a list, and these are the markers of short ones. */
function isTurn(record: Buffer): boolean {
  return record[0]! >= 0x90 && record[0]! <= 0x9f;
}

function skim(file: Uint8Array): Replay | undefined {
  const records = splitAtChecksums(gunzipSync(file, { maxOutputLength: LIMITS.unpackedBytes }));
  const first = unpack(records.shift()) as Record<string, unknown> | undefined;
  if (first?.format !== FORMAT_NAME || first.version !== FORMAT_VERSION) return undefined;
  const header = validate(headerSchema, first, 'the header');
  const result = readResult(unpack(records.pop()), header);
  if (!records.every(isTurn) || header.position + records.length > LIMITS.turns) return undefined;
  playbackOf(header.game);

  const types = Object.keys(header.eventTypes);
  const [, lastEvents] = unpack(records.at(-1)) as TurnRecord;
  if (lastEvents.some(([type]) => types[type]! in MATCH_EVENTS)) return undefined;
  const turns = records.map((_, index): Turn => ({
    turn: header.position + index + 1,
    answers: [],
    events: [],
  }));
  return { header, turns, result };
}

/**
 * A replay with empty turns, which is only good for its result and much quicker to get. Every checksum is still checked.
 * Gives nothing unless all is plain: the file is whole and sound, and no bot was disqualified.
 */
export function skimReplay(file: Uint8Array): Replay | undefined {
  try {
    return skim(file);
  } catch {
    // The full reader will say what is wrong.
    return undefined;
  }
}
