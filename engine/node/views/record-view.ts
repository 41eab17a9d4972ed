// Runs a game's view modules in a thread, which is stopped if they hang.

import { Worker } from 'node:worker_threads';
import { InputError, messageOf } from '../../../formats/errors.ts';
import type { RecordedView, ViewJob } from '../../games/drawn/sdk/recorded-view.ts';
import { builtFile } from '../files.ts';
import { bundleView, type ViewBundle } from './bundle.ts';

export interface ViewFolders {
  /** The one that holds `config.js`. */
  view: string;
  assets: string;
  paths: ReadonlySet<string>;
}

export interface ViewThreadData {
  job: ViewJob;
  folders: ViewFolders;
  bundle: ViewBundle;
  /** Shared with the thread: how many calls it has made, and the index of the file that it called last. */
  pulse: Int32Array;
}

export type ViewThreadMessage = { view: RecordedView } | { failure: string };

const LIMITS = { callSeconds: 10, totalSeconds: 300, memoryMb: 2048 };

export async function recordView(job: ViewJob, folders: ViewFolders): Promise<RecordedView> {
  const bundle = await bundleView(folders.view);
  const pulse = new Int32Array(new SharedArrayBuffer(8));
  const thread = new Worker(builtFile('view-thread.entry.js'), {
    workerData: { job, folders, bundle, pulse } satisfies ViewThreadData,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.memoryMb, maxYoungGenerationSizeMb: 96 },
  });
  let watch: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      const fail = (cause: string): void =>
        reject(new InputError(`The view module ${bundle.files[pulse[1]!]} ${cause}`));
      let [calls, seconds, lastCall] = [0, 0, 0];
      watch = setInterval(() => {
        seconds++;
        if (calls === 0 || calls !== pulse[0]) [calls, lastCall] = [pulse[0]!, seconds];
        if (seconds - lastCall >= LIMITS.callSeconds)
          fail(`hangs: one call took more than ${LIMITS.callSeconds} s.`);
        if (seconds >= LIMITS.totalSeconds) fail(`took more than the limit of ${LIMITS.totalSeconds} s.`);
      }, 1000);
      thread.on('message', (message: ViewThreadMessage) =>
        'view' in message ? resolve(message.view) : reject(new InputError(message.failure)),
      );
      thread.on('error', (error) => fail(`failed: ${messageOf(error)}`));
      thread.on('exit', () => fail('ended its thread.'));
    });
  } finally {
    clearInterval(watch);
    await thread.terminate();
  }
}
