import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { InputError } from '../../formats/errors.ts';
import { tell } from './terminal.ts';

/** Polling also sees editors that save by renaming, and folders that are mounted from elsewhere. */
const POLL_MS = 100;

/** Some files as they were at one moment. */
export class FileStamps {
  private readonly stamps: string;

  constructor(readonly files: readonly string[]) {
    this.stamps = this.read();
  }

  get changed(): boolean {
    return this.read() !== this.stamps;
  }

  private read(): string {
    const stats = this.files.map((file) => statSync(file, { throwIfNoEntry: false }));
    return stats.map((stat) => `${stat?.mtimeMs} ${stat?.size}`).join();
  }
}

/** Runs `again` after each save, for ever. It gives the files that it read, which are watched from then on. */
export async function afterEachSave(first: FileStamps, again: () => Promise<FileStamps>): Promise<never> {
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
      tell(`${error.message}\nThe last replay stays. Waiting for the next save.`);
    }
  }
}
