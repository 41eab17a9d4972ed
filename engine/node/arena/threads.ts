import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { Tinypool } from 'tinypool';
import { InputError } from '../../../formats/errors.ts';
import type { Batch, BatchResult } from '../../arena/batch.ts';
import type { BotEntry } from '../bots/folders.ts';
import { closeRegistry, openRegistry, UnavailableBotError } from '../bots/processes.ts';
import { builtFile, FEWER_OPEN_FILES } from '../files.ts';
import { isContestFile } from '../game-file.ts';
import { makeTemporaryFolder, type TemporaryFolder } from '../temporary-folder.ts';
import type { default as run, ThreadTask } from './arena-thread.entry.ts';

/** For the results, the build cache and the modules that are being loaded. */
const RESERVE = 32;

/** Node cannot ask for the limit, so this opens files until it has enough or gets no more. */
function spareFiles(wanted: number): number {
  const opened: number[] = [];
  try {
    while (opened.length < wanted) opened.push(openSync(devNull, 'r'));
  } catch {
    // That is the limit.
  }
  opened.forEach((file) => closeSync(file));
  return opened.length;
}

/** A thread that runs out of open files while it starts takes the whole process down. */
function checkOpenFiles(jobs: number, filesPerJob: number): void {
  const most = Math.floor((spareFiles(RESERVE + jobs * filesPerJob) - RESERVE) / filesPerJob);
  if (most >= jobs) return;
  // What a job needs at its peak varies, so the advice leaves room.
  const advised = Math.floor(most / 2);
  throw new InputError(
    `Cannot play ${jobs} matches at once: ${FEWER_OPEN_FILES}.${advised > 0 ? ` Try --jobs ${advised}.` : ''}`,
  );
}

/**
 * Left alone, V8 keeps growing the space for new objects over a long run. Quick matches need little of it,
 * but recorded ones are slower without it.
 */
const SMALL_HEAP = { maxYoungGenerationSizeMb: 12 };

/** Its event loop, and some of the modules that it loads side by side. */
const FILES_PER_THREAD = 10;
/** The pipes of two processes. */
const FILES_FOR_BOTS = 8;

/** Threads that each play one batch at a time, which leaves the main one free to hear signals. */
export class Threads {
  private readonly pool: Tinypool;
  private readonly registry = openRegistry();
  /** For the logs and sockets of another referee. */
  private readonly folder: TemporaryFolder | undefined;

  constructor(
    count: number,
    private readonly gameFile: string | undefined,
    onlyBuiltIns = false,
  ) {
    checkOpenFiles(count, onlyBuiltIns ? FILES_PER_THREAD : FILES_PER_THREAD + FILES_FOR_BOTS);
    this.folder = gameFile && isContestFile(gameFile) ? makeTemporaryFolder() : undefined;
    const filename = builtFile('arena-thread.entry.js').href;
    this.pool = new Tinypool({
      filename,
      minThreads: count,
      maxThreads: count,
      useAtomics: false,
      execArgv: [],
      resourceLimits: onlyBuiltIns ? SMALL_HEAP : {},
    });
  }

  async play(batch: Batch, bots: readonly BotEntry[]): Promise<BatchResult> {
    const { gameFile, registry, folder } = this;
    const task: ThreadTask = { batch, bots, gameFile, registry: registry.cells, folder: folder?.path };
    const result = await (this.pool.run(task) as ReturnType<typeof run>);
    if ('badInput' in result)
      throw new (result.isUnavailable ? UnavailableBotError : InputError)(result.badInput);
    return result;
  }

  /** Stops at once, also in the middle of a match. */
  async close(): Promise<void> {
    closeRegistry(this.registry);
    await this.pool.destroy();
    this.folder?.remove();
  }
}
