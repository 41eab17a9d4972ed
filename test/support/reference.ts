import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A file of the full reference data, which lies beside the checkout where there is any. */
export function fullReference(name: string) {
  const path = `${root}../shared/${name}`;
  return existsSync(path) ? path : undefined;
}

/** The values of a `.jsonl.gz` reference file: all of them if the full data is there, else our sample. */
export function referenceData(name: string) {
  const bytes = readFileSync(fullReference(name) ?? `${root}test/fixtures/${name}`);
  return gunzipSync(bytes)
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
