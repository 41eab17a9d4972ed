import { statSync } from 'node:fs';
import { SEAL_BYTES } from '../../../../engine/node/seal.ts';
import { InputError } from '../../../../formats/errors.ts';
import type { ExportJob } from './options.ts';

/** What a GIF or video was made with. */
export interface Made {
  width: number;
  height: number;
  fps: number;
  /** Only if it was held down. */
  bitsPerSecond?: number;
}

export interface FilmWriter {
  write(job: ExportJob, made?: Partial<Made>): Promise<Made & { seconds: number }>;
  /** What should come to `share` of the size, in a file of at most `bytes`. Undefined if nothing is left to give up. */
  smaller(made: Made & { seconds: number }, share: number, bytes: number): Made | undefined;
}

const GITHUB_LIMIT = 10e6;
/** Sizes cannot be foretold exactly, and a miss costs a whole export. */
const SAFETY = 0.93;
const LEAST_WIDTH = 160;

function inWords(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${Math.ceil(bytes / 1e5) / 10} MB`;
}

/** The same shape, with even sides, or undefined if it is as small as is worth making. */
export function scaled(made: Made, factor: number): Made | undefined {
  const width = Math.max(LEAST_WIDTH, 2 * Math.floor((made.width * factor) / 2));
  if (width >= made.width) return undefined;
  return { ...made, width, height: 2 * Math.round((made.height * width) / made.width / 2) };
}

function givenUp(first: Made, last: Made): string {
  return [
    last.width < first.width &&
      `${last.width} by ${last.height} pixels in place of ${first.width} by ${first.height}`,
    last.fps < first.fps && `${last.fps} frames a second in place of ${first.fps}`,
    last.bitsPerSecond && `a coarser picture, at ${Math.round(last.bitsPerSecond / 1000)} kbit/s`,
  ]
    .filter(Boolean)
    .join(', and ');
}

/** Writes the file as asked, and then smaller until it fits `maxSize`. No turn and no word is left out. */
export async function writeWithin(writer: FilmWriter, path: string, job: ExportJob): Promise<void> {
  const { maxSize = Infinity, onWarning } = job;
  const first = await writer.write(job);
  const sealedSize = (): number => statSync(path).size + SEAL_BYTES;
  let [made, size] = [first, sealedSize()];
  while (size > maxSize) {
    const next = writer.smaller(made, (SAFETY * maxSize) / size, SAFETY * maxSize);
    if (!next) {
      throw new InputError(
        `It does not fit in ${inWords(maxSize)}: at ${made.width} pixels and ${made.fps} frames a second it still takes ${inWords(size)}. Show fewer turns, or raise --speed.`,
      );
    }
    const { width, height, fps } = next;
    made = await writer.write({ ...job, width, height, fps, onWarning: undefined }, next);
    size = sealedSize();
  }
  if (made !== first)
    onWarning?.(`To fit in ${inWords(maxSize)}, it has ${givenUp(first, made)}. It takes ${inWords(size)}.`);
  if (job.maxSize === undefined && size > GITHUB_LIMIT)
    onWarning?.(`It takes ${inWords(size)}, and GitHub accepts 10 MB. --max-size 10MB makes it fit.`);
}
