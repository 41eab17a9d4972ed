import CRC32 from 'crc-32';

export const CHECKSUM_BYTES = 4;

/** A CRC-32 over all records so far. Each record ends with it, and those four bytes are left out of it. */
export class RunningChecksum {
  private value = 0;

  /** Writes the checksum over the record's last bytes. */
  seal(record: Uint8Array): Uint8Array {
    this.add(record).setInt32(0, this.value);
    return record;
  }

  matches(record: Uint8Array): boolean {
    return record.length > CHECKSUM_BYTES && this.add(record).getInt32(0) === this.value;
  }

  private add(record: Uint8Array): DataView {
    const end = record.length - CHECKSUM_BYTES;
    this.value = CRC32.buf(record.subarray(0, end), this.value);
    return new DataView(record.buffer, record.byteOffset + end, CHECKSUM_BYTES);
  }
}
