import { createReadStream } from 'node:fs';
import { concatBytes } from '../../formats/bytes.ts';
import { decodeText } from '../../formats/decode-text.ts';
import { InputError } from '../../formats/errors.ts';
import { kindOfLines } from '../../formats/json-lines.ts';
import { inBytes, LIMITS } from '../../formats/limits.ts';
import type { Header } from '../../formats/replay/model.ts';
import type { Recording } from '../game/game.ts';
import type { ImportOptions } from '../games/drawn/image-list.ts';
import { DrawnLinesReader } from '../games/drawn/import-lines.ts';
import { playbackFor } from '../games/registry.ts';
import { Match, replayTurns, type TurnSource } from '../match/match.ts';
import { loadReplay } from '../replay/load.ts';
import { fileError, statsOf } from './files.ts';
import { type RecordOptions, recordTo } from './replay-files.ts';

export const STDIN = '-';
const LINE_FEED = 10;
const CLOSING_BRACE = 125;

export function isPipe(path: string): boolean {
  const stats = statsOf(path);
  return path === STDIN || !!(stats?.isFIFO() || stats?.isSocket());
}

/** Each with its line feed, as soon as it is whole. */
async function* linesOf(path: string): AsyncGenerator<Uint8Array, void> {
  let begun: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const piece of (path === STDIN
      ? process.stdin
      : createReadStream(path)) as AsyncIterable<Buffer>) {
      if ((size += piece.length) > LIMITS.fileBytes)
        throw new InputError(`It is larger than the limit of ${inBytes(LIMITS.fileBytes)}.`);
      let start = 0;
      for (let end: number; (end = piece.indexOf(LINE_FEED, start) + 1) > 0; start = end) {
        yield concatBytes([...begun, piece.subarray(start, end)]);
        begun = [];
      }
      begun.push(piece.subarray(start));
    }
  } catch (error) {
    throw fileError('read', path, error);
  }
  yield concatBytes(begun);
}

/** Saves what comes through a pipe. A referee's JSON lines are recorded as they come, like a match that is being played. */
export async function importPipe(
  path: string,
  out: string,
  options: ImportOptions & RecordOptions,
): Promise<{ path: string; recording: Recording }> {
  const record = async (header: Header, source: TurnSource): ReturnType<typeof recordTo> =>
    recordTo(new Match(await playbackFor(header), header, source), out, options);
  const lines = linesOf(path);
  const all: Uint8Array[] = [];
  let first = '';
  while (first.trim() === '') {
    const { value } = await lines.next();
    if (!value)
      throw new InputError('Nothing came through the pipe. Did the program that writes to it fail?');
    all.push(value);
    first = new TextDecoder().decode(value);
  }
  // An indented object tells its kind only once it is whole.
  while (first.trim() === '{' && all.at(-1)![0] !== CLOSING_BRACE) {
    const { value } = await lines.next();
    if (!value) break;
    all.push(value);
  }
  if (kindOfLines(new TextDecoder().decode(concatBytes(all))) !== 'drawn') {
    for await (const line of lines) all.push(line);
    const replay = await loadReplay(concatBytes(all), options);
    return record(replay.header, replayTurns(replay));
  }
  const reader = new DrawnLinesReader(options);
  const readOn = async (): Promise<boolean> => {
    const { value } = await lines.next();
    if (value) reader.push(decodeText(value));
    return value !== undefined;
  };
  for (const line of all) reader.push(decodeText(line));
  while (!reader.header && (await readOn()));
  return record(reader.header ?? reader.end().header, async function* () {
    let given = 0;
    while (given < reader.turns.length || (await readOn())) {
      if (given < reader.turns.length) yield reader.turns[given++]!;
    }
    const { turns, result } = reader.end();
    yield* turns.slice(given);
    return result ? { verdict: result } : undefined;
  });
}
