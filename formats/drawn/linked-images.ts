// The replays of a site share their image files. Each lies beside them once, named by its hash.

import { toBase64 } from '@exodus/bytes/base64.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { InputError } from '../errors.ts';
import type { Replay } from '../replay/model.ts';
import { bytesOfBase64, ImageBudget } from './image-file.ts';
import type { Drawing } from './model.ts';
import { checkDrawing } from './schema.ts';

/** Gives a file that lies beside the replay. The name is a hash, so it cannot lead anywhere else. */
export type ReadLinked = (name: string) => Uint8Array | Promise<Uint8Array>;

const READS_AT_ONCE = 6;

function linkTo(file: Uint8Array): string {
  return `${bytesToHex(sha256(file)).slice(0, 32)}.image`;
}

function withDrawing({ header, turns, result }: Replay, drawing: Drawing): Replay {
  return { header: { ...header, drawing }, turns, result };
}

/** Moves a replay's image files into `shared`. What is left is a valid replay with placeholders. */
export function linkImages(replay: Replay, shared: Map<string, Uint8Array>): Replay {
  const drawing = replay.header.drawing as Drawing | undefined;
  if (!drawing) return replay;
  const links = drawing.files.map((base64) => {
    const file = bytesOfBase64(base64, 'An image');
    const link = linkTo(file);
    shared.set(link, file);
    return link;
  });
  const images = drawing.images.map(({ file, ...image }) =>
    file === undefined ? image : { ...image, link: links[file]! },
  );
  return withDrawing(replay, { ...drawing, files: [], images });
}

/** Takes the linked files back in. `missing` counts those that cannot be read, which stay placeholders. */
export async function embedImages(
  replay: Replay,
  read: ReadLinked,
): Promise<{ replay: Replay; missing: number }> {
  const drawing = replay.header.drawing as Drawing | undefined;
  if (!drawing) return { replay, missing: 0 };
  checkDrawing(drawing);
  const links = [...new Set(drawing.images.flatMap(({ link }) => link ?? []))];
  const readChecked = async (link: string): Promise<Uint8Array | undefined> => {
    try {
      const file = await read(link);
      return linkTo(file) === link ? file : undefined;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
  const files = [...drawing.files];
  const indexes = new Map<string | undefined, number>();
  const budget = new ImageBudget();
  for (let at = 0; at < links.length; at += READS_AT_ONCE) {
    const some = links.slice(at, at + READS_AT_ONCE);
    const found = await Promise.all(some.map(readChecked));
    for (const [index, file] of found.entries()) {
      if (!file) continue;
      budget.add(file, some[index]!);
      indexes.set(some[index], files.push(toBase64(file)) - 1);
    }
    // The replay has left its site, so asking for more would be in vain.
    if (!found.some(Boolean)) break;
  }
  const images = drawing.images.map((image) => {
    const { link, ...rest } = image;
    return indexes.has(link) ? { ...rest, file: indexes.get(link)! } : image;
  });
  return { replay: withDrawing(replay, { ...drawing, files, images }), missing: links.length - indexes.size };
}
