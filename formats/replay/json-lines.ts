import type { Replay } from './model.ts';
import { FORMAT_NAME, FORMAT_VERSION } from './schema.ts';

/** The header, each turn and the result as a line of JSON each, with every event spelled out. */
export function toJsonLines({ header, turns, result }: Replay): string {
  const records = [
    { record: 'header', format: FORMAT_NAME, version: FORMAT_VERSION, ...header },
    ...turns.map((turn) => ({ record: 'turn', ...turn })),
    ...(result ? [{ record: 'result', ...result }] : []),
  ];
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
