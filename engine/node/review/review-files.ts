import { availableParallelism } from 'node:os';
import { Tinypool } from 'tinypool';
import type { Filed } from '../../analysis/summary.ts';
import { builtFile } from '../files.ts';
import type { ReviewOutcome, ReviewTask } from './review-thread.entry.ts';

export interface ReviewFilesOptions extends Omit<ReviewTask, 'file'> {
  jobs?: number;
  /** Stops the work at once. */
  signal?: AbortSignal;
}

/** Reviews replays in threads, and gives them in the order of the files. Leaving the loop early stops the work. */
export async function* reviewFiles(
  files: readonly string[],
  { focus, gameFile, jobs = availableParallelism(), signal }: ReviewFilesOptions,
): AsyncGenerator<Filed<ReviewOutcome>> {
  if (files.length === 0) return;
  const threads = Math.min(jobs, files.length);
  const pool = new Tinypool({
    filename: builtFile('review-thread.entry.js').href,
    minThreads: threads,
    maxThreads: threads,
    useAtomics: false,
    execArgv: [],
  });
  const outcomes = files.map(
    (file) => pool.run({ file, focus, gameFile } satisfies ReviewTask) as Promise<ReviewOutcome>,
  );
  // Those that nobody waits for any more are rejected when the pool goes.
  void Promise.allSettled(outcomes);
  const stop = (): void => void pool.destroy();
  signal?.addEventListener('abort', stop);
  try {
    for (const [index, file] of files.entries()) yield { file, ...(await outcomes[index]!) };
  } finally {
    signal?.removeEventListener('abort', stop);
    if (!signal?.aborted) await pool.destroy();
  }
}
