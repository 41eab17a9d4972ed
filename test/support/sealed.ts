import { encode } from '@msgpack/msgpack';
import { crc32 } from 'node:zlib';

/** Encodes records as the manual says, with another msgpack library and another CRC. */
export function sealed(records) {
  let checksum = 0;
  return Buffer.concat(
    records.map((record) => {
      const bytes = Buffer.from(encode(record, { maxDepth: 1000 }));
      checksum = crc32(bytes.subarray(0, -4), checksum);
      bytes.writeUInt32BE(checksum, bytes.length - 4);
      return bytes;
    }),
  );
}
