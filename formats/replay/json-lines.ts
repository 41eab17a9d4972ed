import * as v from 'valibot';
import type { Header, Replay } from './model.ts';
import { FORMAT_NAME, FORMAT_VERSION, headerSchema } from './schema.ts';

/** The header, each turn and the result as a line of JSON each, with every event spelled out. */
export function toJsonLines({ header, turns, result }: Replay): string {
  const records = [
    { record: 'header', format: FORMAT_NAME, version: FORMAT_VERSION, ...header },
    ...turns.map((turn) => ({ record: 'turn', ...turn })),
    ...(result ? [{ record: 'result', ...result }] : []),
  ];
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

export interface ReplayOutline {
  header: Header;
  /** It has a result. */
  isWhole: boolean;
}

/** Nothing, unless the bytes begin as `toJsonLines` writes. */
export function outlineOfJsonLines(bytes: Uint8Array): ReplayOutline | undefined {
  const lines = new TextDecoder().decode(bytes).trimEnd().split('\n');
  try {
    const header = v.parse(headerSchema, JSON.parse(lines[0]!));
    return { header, isWhole: lines.at(-1)!.startsWith('{"record":"result"') };
  } catch {
    return undefined;
  }
}
