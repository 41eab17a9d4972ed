import type { Replay } from '../../formats/replay/model.ts';
import { type Job, playOn, type Report } from './play-on.ts';

type Progress = (turn: number) => void;

function inWorker(job: Job, progress: Progress, signal: AbortSignal): Promise<Replay> {
  const worker = new Worker(new URL('./play-on.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Replay>((resolve, reject) => {
    signal.addEventListener('abort', reject);
    worker.addEventListener('error', reject);
    worker.addEventListener('message', ({ data }: MessageEvent<Report>) => {
      if ('turn' in data) progress(data.turn);
      else if ('replay' in data) resolve(data.replay);
      else reject(new Error('The worker could not play this match.'));
    });
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

/**
 * Plays in a worker. That knows no game of a user's own, and cannot be started from another site's script:
 * then the page plays, and takes a breath after each turn.
 */
export async function playInBackground(job: Job, progress: Progress, signal: AbortSignal): Promise<Replay> {
  try {
    return await inWorker(job, progress, signal);
  } catch {
    signal.throwIfAborted();
    return playOn(job, async (turn) => {
      progress(turn);
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
    });
  }
}
