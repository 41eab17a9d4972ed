import * as fs from 'node:fs';
import { join } from 'node:path';
import { writing } from './files.ts';
import { writeOutput } from './output.ts';
import { hashContent } from './seal.ts';

/** A line for each file that botreel wrote into the folder: the hash of its content, and its path. */
export const FILE_LIST = '.botreel-files';

/** Nothing in it can lead out of the folder. */
const ENTRY = /^([\da-f]{16}) ((?:[\w-]+\/)*[\w-][\w.-]*)$/gm;

/** Tells our files in an arena's or a site's folder from those that somebody else put there, or changed. */
export class WrittenFiles {
  /** A file is listed before it is written, so after a crash either of its hashes may be the true one. */
  private readonly hashes = new Map<string, string[]>();
  private readonly listPath: string;

  constructor(private readonly folder: string) {
    this.listPath = join(folder, FILE_LIST);
    const text = writing(folder, () =>
      fs.existsSync(this.listPath) ? fs.readFileSync(this.listPath, 'utf8') : '',
    );
    for (const [, hash, file] of text.matchAll(ENTRY)) this.remember(file!, hash!);
  }

  get files(): string[] {
    return [...this.hashes.keys()];
  }

  /** Whether something is there that we did not write like that. An empty file loses nothing. */
  isInTheWay(file: string): boolean {
    const path = join(this.folder, file);
    const entry = fs.lstatSync(path, { throwIfNoEntry: false });
    if (!entry?.isFile()) return entry !== undefined;
    return entry.size > 0 && !this.hashes.get(file)?.includes(hashContent(fs.readFileSync(path)));
  }

  /** Call it before the files are written, with the hash of each. */
  add(files: Iterable<readonly [file: string, hash: string]>): void {
    let lines = '';
    for (const [file, hash] of files) {
      if (this.hashes.get(file)?.includes(hash)) continue;
      // The line before may have been cut short.
      lines += `\n${hash} ${file}`;
      this.remember(file, hash);
    }
    writing(this.folder, () => fs.appendFileSync(this.listPath, lines));
  }

  /** Forgets all others. */
  keepOnly(files: ReadonlyMap<string, string>): void {
    const lines = [...files].map(([file, hash]) => `${hash} ${file}\n`);
    writeOutput(this.listPath, lines.sort().join(''), null);
  }

  private remember(file: string, hash: string): void {
    this.hashes.set(file, [...(this.hashes.get(file) ?? []), hash]);
  }
}
