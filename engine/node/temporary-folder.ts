import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { writing } from './files.ts';

export interface TemporaryFolder {
  path: string;
  remove(this: void): void;
}

let parent: string | undefined;

/** A thread that is ended runs no 'exit' listeners, so it makes its folders inside one that the main thread removes. */
export function nestTemporaryFolders(path: string | undefined): void {
  parent = path;
}

/** At the latest, it is removed when the process exits. */
export function makeTemporaryFolder(): TemporaryFolder {
  const within = parent ?? tmpdir();
  const path = writing(within, () => mkdtempSync(join(within, 'botreel-')));
  const remove = (): void => {
    process.off('exit', remove);
    // Another thread may still be writing there.
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on('exit', remove);
  return { path, remove };
}

/** For a replay that is made from a file, and only looked at. */
export function makeTemporaryReplayPath(source: string): string {
  return join(makeTemporaryFolder().path, `${parse(source).name}.reel`);
}
