/** The replays that a server shows. No path is ever made from a request, which can only pick from a list. */

import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { distinctNames } from '../../../engine/game/players.ts';
import { readBytes } from '../../../engine/node/files.ts';
import { currentFile, followFile, isGrowing, PARTIAL } from '../../../engine/node/partial-file.ts';
import { listReplays } from '../../../engine/node/replay-folder.ts';
import { embedImages } from '../../../formats/drawn/linked-images.ts';
import { InputError } from '../../../formats/errors.ts';
import { readReplay } from '../../../formats/replay/read.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import type { ServedFile } from '../routes.ts';

/** How long the bytes of a live match are kept after its end, for a tab that is behind. */
const KEPT_MS = 120_000;

interface LiveMatch {
  file: string;
  version: string;
  bytes: Buffer;
  isOver: boolean;
}

export class Replays {
  /** By name. */
  paths = new Map<string, string>();
  private readonly live = new Set<LiveMatch>();

  constructor(
    readonly folder: string | undefined,
    private readonly closed: AbortSignal,
  ) {}

  setFiles(paths: readonly string[]): void {
    const names = distinctNames(paths.map((path) => ({ name: basename(path) })));
    this.paths = new Map(names.map((name, index) => [name, paths[index]!]));
  }

  listFolder(): void {
    const { folder } = this;
    if (folder !== undefined)
      this.paths = new Map(listReplays(folder).map((name) => [name, join(folder, name)]));
  }

  /** The name that a match had while it was played still finds it. */
  pathOf(name: string): string | undefined {
    const find = (): string | undefined =>
      this.paths.get(name) ??
      this.paths.get(name.endsWith(PARTIAL) ? name.slice(0, -PARTIAL.length) : name + PARTIAL);
    if (!find()) this.listFolder();
    return find();
  }

  describe(path: string): ServedFile {
    const file = currentFile(path);
    const match = [...this.live].find((each) => each.file === file && !each.isOver) ?? this.follow(file);
    const stats = statSync(file, { throwIfNoEntry: false });
    const version = match?.version ?? (stats ? `${stats.ino}-${stats.size}-${stats.mtimeMs}` : '');
    return { path, version, isLive: match !== undefined };
  }

  /** Undefined once no more will come. */
  liveBytes(version: string, from: number): Uint8Array | undefined {
    const match = [...this.live].find((each) => each.version === version);
    return match && (!match.isOver || from < match.bytes.length) ? match.bytes.subarray(from) : undefined;
  }

  private follow(file: string): LiveMatch | undefined {
    if (!isGrowing(file)) return undefined;
    const match = { file, version: crypto.randomUUID(), bytes: Buffer.alloc(0), isOver: false };
    const read = async (): Promise<void> => {
      for await (const piece of followFile(file, this.closed))
        match.bytes = Buffer.concat([match.bytes, piece]);
    };
    const end = (): void => {
      match.isOver = true;
      setTimeout(() => this.live.delete(match), KEPT_MS).unref();
    };
    this.live.add(match);
    // The page reads the same bytes, and says what is wrong with them.
    read().then(end, end);
    return match;
  }
}

/** A site's drawn replays have their images in files beside them. */
async function withLinkedImages(bytes: Uint8Array, folder: string): Promise<Uint8Array> {
  try {
    const replay = readReplay(bytes);
    if (!replay.header.drawing) return bytes;
    return writeReplay((await embedImages(replay, (name) => readBytes(join(folder, name)))).replay);
  } catch (error) {
    if (error instanceof InputError) return bytes;
    throw error;
  }
}

export async function readServed(path: string, wantsImages: boolean): Promise<Uint8Array> {
  const [bytes, folder] = [readBytes(currentFile(path)), dirname(path)];
  const hasImages = wantsImages && readdirSync(folder).some((name) => name.endsWith('.image'));
  return hasImages ? withLinkedImages(bytes, folder) : bytes;
}
