import type { Recording } from '../../../engine/game/game.ts';
import { download } from '../../player/share.ts';

/** The branches that have been downloaded. Each gets a name of its own, so that a command can say which it means. */
export class SavedBranches {
  private readonly names = new Map<Recording, string>();

  has(branch: Recording): boolean {
    return this.names.has(branch);
  }

  /** Of one that is not saved yet, the name that it would get now. */
  nameOf(branch: Recording): string {
    return (
      this.names.get(branch) ?? (this.names.size === 0 ? 'branch.reel' : `branch-${this.names.size + 1}.reel`)
    );
  }

  async save(branch: Recording): Promise<void> {
    const { writeReplay } = await import('../../../formats/replay/write.ts');
    const name = this.nameOf(branch);
    download(new Blob([new Uint8Array(writeReplay(branch))]), name);
    this.names.set(branch, name);
  }
}
