import { appendFileSync, closeSync, existsSync, openSync, rmSync } from 'node:fs';
import { devNull } from 'node:os';
import { setImmediate as letSignalsIn } from 'node:timers/promises';
import { InputError, messageOf } from '../../formats/errors.ts';
import type { Header, Replay, Result, Turn } from '../../formats/replay/model.ts';
import { ReplayEncoder, writeReplay } from '../../formats/replay/write.ts';
import type { Recording } from '../game/game.ts';
import { Match } from '../match/match.ts';
import { record } from '../match/recorder.ts';
import { PendingFile, writeWhole, writing } from './files.ts';
import { claim } from './lock.ts';
import { isBeingWritten, PARTIAL } from './partial-file.ts';

/** Where a match goes: one path, or the first of many names that no file has. */
export type Destination = string | ((copy: number) => string);

export interface RecordHooks {
  /** Called once the path is ours, before the first turn. */
  onStart?: (path: string) => Promise<unknown>;
  /** Hears what became of the replay, if the process exits first. */
  onExit?: (news: string) => void;
}

/** Creates the `.partial` file, which keeps other matches from the path. */
function reserve(destination: Destination, opening: Uint8Array): { path: string; release(): void } {
  const isFixed = typeof destination === 'string';
  for (let copy = 1; ; copy++) {
    const path = isFixed ? destination : destination(copy);
    if (!isFixed && existsSync(path)) continue;
    new PendingFile(path).discard();
    const partial = path + PARTIAL;
    const release = writing(partial, () =>
      claim(partial, opening, () => isFixed && !isBeingWritten(partial)),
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

/** What a match that is being recorded writes with. */
interface PartialFile {
  addTurn(turn: Turn): void;
  noteWaitingFor(player: number | null): void;
}

/**
 * Records the turns that `play` gives into a file. While it runs, `path.partial` holds every turn so far, and stays if we crash.
 * When the match ends, or the process exits first, the replay takes the place of `path`.
 */
export async function recordTurns(
  header: Header,
  destination: Destination,
  hooks: RecordHooks,
  play: (file: PartialFile) => Promise<Recording>,
): Promise<{ path: string; recording: Recording }> {
  const encoder = new ReplayEncoder(header);
  encoder.addProgress({ pid: process.pid, waitingFor: null });
  const { path, release } = reserve(destination, encoder.takeRecords());
  const partialPath = path + PARTIAL;
  const partial = openSync(partialPath, 'a');
  const flush = (): void => writing(partialPath, () => appendFileSync(partial, encoder.takeRecords()));
  const turns: Turn[] = [];
  const save = (result: Result | null): void => {
    writeWhole(path, writeReplay({ header, turns, result }));
    rmSync(partialPath, { force: true });
  };
  const saveOnExit = (): void => {
    let news = `Interrupted. The turns so far are in ${path}.`;
    try {
      save(null);
    } catch (error) {
      news = `Interrupted. ${messageOf(error)}`;
    }
    hooks.onExit?.(news);
  };

  try {
    if (hooks.onStart) await hooks.onStart(path);
    process.on('exit', saveOnExit);
    const recording = await play({
      addTurn(turn) {
        encoder.addTurn(turn);
        flush();
        turns.push(turn);
      },
      noteWaitingFor(waitingFor) {
        encoder.addProgress({ pid: process.pid, waitingFor });
        flush();
      },
    });
    if (recording.result) encoder.addResult(recording.result);
    flush();
    save(recording.result);
    return { path, recording };
  } catch (error) {
    if (turns.length === 0) rmSync(partialPath, { force: true });
    else if (error instanceof InputError) error.message += ` The turns so far are in ${partialPath}.`;
    throw error;
  } finally {
    process.off('exit', saveOnExit);
    closeSync(partial);
    release();
  }
}

/** Plays a match into a file. */
export async function recordTo(
  match: Match,
  destination: Destination,
  hooks: RecordHooks,
): Promise<{ path: string; recording: Recording }> {
  if (destination === devNull) return { path: destination, recording: await record(match) };
  return recordTurns(match.header, destination, hooks, (file) => {
    match.onAsk = file.noteWaitingFor;
    const onTurn = (turn: Turn): Promise<void> => {
      file.addTurn(turn);
      return letSignalsIn();
    };
    return record(match, onTurn).finally(() => (match.onAsk = undefined));
  });
}

/** Plays a match into a file, and gives its replay. `onExit` hears what became of it if the process exits first. */
export async function recordMatch(
  match: Match,
  path: string,
  onExit?: (news: string) => void,
): Promise<Replay> {
  await recordTo(match, path, { onExit });
  return match.replay;
}
