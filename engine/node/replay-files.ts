import { appendFileSync, closeSync, existsSync, openSync, rmSync, statSync } from 'node:fs';
import { devNull } from 'node:os';
import { setImmediate as letSignalsIn } from 'node:timers/promises';
import { InputError, messageOf } from '../../formats/errors.ts';
import type { Header, Replay, Turn } from '../../formats/replay/model.ts';
import { ReplayEncoder, writeReplay } from '../../formats/replay/write.ts';
import type { Recording } from '../game/game.ts';
import { type Match, record } from '../match/match.ts';
import { writing } from './files.ts';
import { claim } from './lock.ts';
import { checkWritable, setAside, writeOutput, type WriteOptions } from './output.ts';
import { isBeingWritten, PARTIAL, readPartial } from './partial-file.ts';

/** Where a match goes: one path, or the first of many names that no file has. */
export type Destination = string | ((copy: number) => string);

export interface RecordOptions extends WriteOptions {
  /** Called once the path is ours, before the first turn. */
  onStart?: (path: string) => Promise<unknown>;
  /** Hears where turns went that are not at the path: those of an earlier run, or ours if the process exits first. */
  onNotice?: (text: string) => void;
}

export function saveReplay(path: string, replay: Replay, options?: WriteOptions): void {
  const { header, result } = replay;
  writeOutput(
    path,
    writeReplay(replay),
    { kind: 'replay', notes: header.captions, isWhole: result !== null },
    options,
  );
}

/** The turns of a run that was killed, or failed, exist nowhere else. */
function clearAbandoned(partial: string, { onNotice }: RecordOptions): void {
  if (isBeingWritten(partial)) return;
  const earlier = readPartial(partial);
  if (earlier?.header && earlier.turns.length === 0) return rmSync(partial);
  const aside = setAside(partial);
  onNotice?.(`The earlier ${partial} is now ${aside}.`);
}

/** Creates the `.partial` file, which keeps other matches from the path. */
function reserve(
  destination: Destination,
  header: Header,
  opening: Uint8Array,
  options: RecordOptions,
): { path: string; release(): void } {
  const isFixed = typeof destination === 'string';
  for (let copy = 1; ; copy++) {
    const path = isFixed ? destination : destination(copy);
    if (!isFixed && existsSync(path)) continue;
    checkWritable(path, isFixed ? { kind: 'replay', notes: header.captions, isWhole: true } : null, options);
    const partial = path + PARTIAL;
    const release = writing(path, () =>
      claim(partial, opening, () => isFixed && clearAbandoned(partial, options)),
    );
    if (release && (isFixed || !existsSync(path))) return { path, release };
    if (isFixed)
      throw new InputError(
        `Another match is being recorded to ${path}. Choose another name, or if none is, delete ${partial}.`,
      );
    // Another match took the name and finished, all since we looked.
    if (release) rmSync(partial);
    release?.();
  }
}

/**
 * Plays a match into a file, and gives the path that has them in the end.
 * While it runs, `path.partial` holds every turn so far, and stays if we crash. A replay that is cut short
 * takes the path only if no file has it, and otherwise stays there too.
 */
export async function recordTo(
  match: Match,
  destination: Destination,
  options: RecordOptions,
): Promise<{ path: string; recording: Recording }> {
  if (destination === devNull) return { path: destination, recording: await record(match) };
  const { header } = match;
  const encoder = new ReplayEncoder(header);
  encoder.addProgress({ pid: process.pid, waitingFor: null });
  const { path, release } = reserve(destination, header, encoder.takeRecords(), options);
  const partialPath = path + PARTIAL;
  const partial = openSync(partialPath, 'a');
  const flush = (): void => writing(path, () => appendFileSync(partial, encoder.takeRecords()));
  const turns: Turn[] = [];
  const save = (result: Replay['result']): string => {
    if (!result && statSync(path, { throwIfNoEntry: false })?.size) return partialPath;
    saveReplay(path, { header, turns, result }, options);
    rmSync(partialPath, { force: true });
    return path;
  };
  const saveOnExit = (): void => {
    try {
      const saved = save(null);
      options.onNotice?.(`Interrupted. The turns so far are in ${saved}.`);
    } catch (error) {
      options.onNotice?.(`Interrupted. ${messageOf(error)} The turns so far are in ${partialPath}.`);
    }
  };

  try {
    if (options.onStart) await options.onStart(path);
    process.on('exit', saveOnExit);
    match.onAsk = (waitingFor) => {
      encoder.addProgress({ pid: process.pid, waitingFor });
      flush();
    };
    const recording = await record(match, (turn) => {
      encoder.addTurn(turn);
      flush();
      turns.push(turn);
      return letSignalsIn();
    });
    if (recording.result) encoder.addResult(recording.result);
    flush();
    return { path: save(recording.result), recording };
  } catch (error) {
    if (turns.length === 0) rmSync(partialPath, { force: true });
    else if (error instanceof InputError) error.message += ` The turns so far are in ${partialPath}.`;
    throw error;
  } finally {
    match.onAsk = undefined;
    process.off('exit', saveOnExit);
    closeSync(partial);
    release();
  }
}

/** Plays a match into a file, and gives its replay. */
export async function recordMatch(match: Match, path: string, { force }: WriteOptions = {}): Promise<Replay> {
  await recordTo(match, path, { force });
  return match.replay;
}
