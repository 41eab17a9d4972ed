import { statSync } from 'node:fs';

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
