import { gzipSync } from 'fflate';
import { Packr } from 'msgpackr/pack';
import { InputError } from '../errors.ts';
import { concatBytes } from '../bytes.ts';
import { inBytes, LIMITS } from '../limits.ts';
import { validate } from '../validate.ts';
import { CHECKSUM_BYTES, RunningChecksum } from './checksum.ts';
import { entriesIn } from './entries.ts';
import type { Header, Replay, Result, Turn } from './model.ts';
import { FORMAT_NAME, FORMAT_VERSION, headerSchema, resultSchema } from './schema.ts';
import { TurnCodec } from './turn-record.ts';

// Without msgpackr's extensions, so that any msgpack library reads the file.
const packr = new Packr({ useRecords: false, variableMapSize: true, encodeUndefinedAsNil: true });
const check = new Uint8Array(CHECKSUM_BYTES);

/** Encodes a replay record by record, so that it can be saved while the match goes on. */
export class ReplayEncoder {
  /** Joined, these are a valid replay at every moment. */
  readonly records: Uint8Array[] = [];
  private readonly checksum = new RunningChecksum();
  private readonly codec: TurnCodec;
  private bytes = 0;
  private entries = 0;

  constructor(header: Header) {
    this.codec = new TurnCodec(header);
    // Through JSON, absent fields are left out and a game's data is plain.
    const fields = JSON.parse(JSON.stringify(header)) as object;
    validate(headerSchema, fields, "the replay's header");
    this.add({ format: FORMAT_NAME, version: FORMAT_VERSION, ...fields, check });
  }

  addTurn(turn: Turn): Uint8Array {
    this.entries += entriesIn(turn);
    return this.add([...this.codec.encode(turn), check]);
  }

  addResult(result: Result): Uint8Array {
    const { winner, outcome, scores, stats, digest } = validate(resultSchema, result, "the game's verdict");
    return this.add({ winner, outcome, scores, stats, digest, check });
  }

  compress(): Uint8Array {
    // Without a time stamp, the same match gives the same bytes.
    return gzipSync(concatBytes(this.records), { level: 9, mtime: 0 });
  }

  private add(value: unknown): Uint8Array {
    const record = new Uint8Array(packr.pack(value));
    this.bytes += record.length;
    if (this.bytes > LIMITS.unpackedBytes || this.entries > LIMITS.replayEntries) {
      throw new InputError(
        `The match outgrew what a replay may hold (${inBytes(LIMITS.unpackedBytes)}, ${LIMITS.replayEntries} commands and events). Play fewer turns, or on a smaller board.`,
      );
    }
    this.records.push(this.checksum.seal(record));
    return record;
  }
}

/** The bytes of a `.reel` file. */
export function writeReplay({ header, turns, result }: Replay): Uint8Array {
  const encoder = new ReplayEncoder(header);
  for (const turn of turns) encoder.addTurn(turn);
  if (result) encoder.addResult(result);
  return encoder.compress();
}
