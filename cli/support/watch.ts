import { setTimeout as delay } from 'node:timers/promises';
import { FileStamps } from '../../engine/node/file-stamps.ts';
import { InputError } from '../../formats/errors.ts';
import { tell } from './terminal.ts';

/** Polling also sees editors that save by renaming, and folders that are mounted from elsewhere. */
const POLL_MS = 100;

/** Runs `again` after each save, for ever. It gives the files that it read, which are watched from then on. */
export async function afterEachSave(
  first: FileStamps,
  again: () => Promise<FileStamps>,
  onProblem: (text: string) => void,
): Promise<never> {
  for (let seen = first; ;) {
    while (!seen.changed) await delay(POLL_MS);
    // An editor may write a file in several steps.
    do {
      seen = new FileStamps(seen.files);
      await delay(POLL_MS);
    } while (seen.changed);
    try {
      const read = await again();
      if (!seen.changed) seen = read;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onProblem(error.message);
      tell(`${error.message}\nThe last replay stays. Waiting for the next save.`);
    }
  }
}
