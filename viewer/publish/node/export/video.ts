import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { InputError, messageOf } from '../../../../formats/errors.ts';
import { type Film, type Medium, settingsFor } from './film.ts';
import { FrameQueue } from './frame-queue.ts';
import { type FilmWriter, scaled } from './max-size.ts';
import type { Selection } from './selection.ts';

const VIDEO: Medium = { width: 1080, fps: 30, moveSeconds: 0.9, even: true, spareMemory: 215e6 };
/** With fewer bits for each pixel of each frame, a smaller picture looks better. */
const LEAST_BITS = 0.025;
/** How much of the end of ffmpeg's complaints is shown. */
const LOG_CHARACTERS = 600;

/** Few threads and a short look ahead bound the encoders' memory. VP9 would take 100 MB more than VP8. */
const ENCODERS = {
  libx264: '-preset veryfast -crf 18 -bf 0 -x264-params rc-lookahead=3:sync-lookahead=0:sliced-threads=1',
  libopenh264: '-b:v 20M -qmin 16 -qmax 22',
  libvpx: '-deadline realtime -cpu-used -4 -crf 8 -qmax 24 -b:v 20M -lag-in-frames 0',
};
/** The better encoder comes first. VP8 knows only BT.601, and browsers play it so whatever its tags say. */
const FORMATS = {
  mp4: { encoders: ['libx264', 'libopenh264'], matrix: 'bt709', muxer: '-movflags +faststart -f mp4' },
  webm: { encoders: ['libvpx'], matrix: 'smpte170m', muxer: '-f webm' },
} as const;

type VideoFormat = keyof typeof FORMATS;
type Encoder = keyof typeof ENCODERS;

/** What ffmpeg prints, or nothing if it fails. */
function askFfmpeg(flags: readonly string[]): Promise<string> {
  return new Promise((resolve) => {
    const stop = (): void => void ffmpeg.kill('SIGKILL');
    const ffmpeg = execFile('ffmpeg', flags, { maxBuffer: Infinity }, (error, stdout) => {
      process.off('exit', stop);
      resolve(error ? '' : stdout);
    });
    process.on('exit', stop);
  });
}

/** Builds of ffmpeg under the LGPL lack libx264. Whatever else is wrong with ffmpeg shows when it is to encode. */
async function encoderFor(format: VideoFormat): Promise<Encoder> {
  const { encoders } = FORMATS[format];
  const listed = await askFfmpeg(['-encoders']);
  const encoder = listed ? encoders.find((name) => listed.includes(` ${name} `)) : encoders[0];
  if (encoder) return encoder;
  throw new InputError(
    `For ${format}, ffmpeg must be built with ${encoders.join(' or ')}. Install such an ffmpeg, or export to gif.`,
  );
}

function argumentsFor(
  { layout, fps }: Film,
  format: VideoFormat,
  encoder: Encoder,
  path: string,
  bitsPerSecond: number | undefined,
): string[] {
  const { matrix, muxer } = FORMATS[format];
  const input = `-f rawvideo -pix_fmt rgba -s ${layout.width}x${layout.height} -r ${fps} -i pipe:0`;
  // Untagged video is shown in other colours by some players. Newer ffmpeg takes the tags only from the frames, and
  // older only from flags.
  const tags = `setparams=range=tv:colorspace=${matrix}:color_primaries=bt709:color_trc=iec61966-2-1`;
  const tagFlags = `-color_range tv -colorspace ${matrix} -color_primaries bt709 -color_trc iec61966-2-1`;
  const colors = `-vf scale=out_color_matrix=${matrix},format=yuv420p,${tags} ${tagFlags}`;
  // Of two flags with one name, the later holds.
  const cap = bitsPerSecond
    ? ` -b:v ${bitsPerSecond} -maxrate ${bitsPerSecond} -bufsize ${2 * bitsPerSecond} -qmax 51`
    : '';
  const flags = `-loglevel error -xerror -y ${input} ${colors} -c:v ${encoder} ${ENCODERS[encoder]}${cap} -threads 2 ${muxer}`;
  // The prefix keeps a name with a colon or a leading dash from meaning anything else.
  return [...flags.split(' '), `file:${path}`];
}

/** On a full disk, ffmpeg may fail to finish the file and still exit with 0. So the file is read back. */
async function countFrames(path: string): Promise<number> {
  const flags = ['-loglevel', 'error', '-i', `file:${path}`, ...'-c copy -f framecrc -'.split(' ')];
  const listed = await askFfmpeg(flags);
  return listed.match(/^0,/gm)?.length ?? 0;
}

async function encode(
  queue: FrameQueue,
  format: VideoFormat,
  path: string,
  bitsPerSecond?: number,
): Promise<void> {
  const flags = argumentsFor(queue.film, format, await encoderFor(format), path, bitsPerSecond);
  const ffmpeg = spawn('ffmpeg', flags, { stdio: ['pipe', 'ignore', 'pipe'] });
  await once(ffmpeg, 'spawn').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ENOENT' ? 'is not on the PATH' : `does not start (${messageOf(error)})`;
    throw new InputError(
      `Exporting to ${format} needs ffmpeg, which ${cause}. Install it, or export to gif, which needs nothing else.`,
    );
  });
  let log = '';
  ffmpeg.stderr.setEncoding('utf8').on('data', (text: string) => (log = (log + text).slice(-LOG_CHARACTERS)));
  // Each write reports its own failure.
  ffmpeg.stdin.on('error', () => {});
  const closed = once(ffmpeg, 'close');
  const stop = (): void => void ffmpeg.kill('SIGKILL');
  // Ahead of the listener that removes the unfinished file, which ffmpeg might otherwise make anew.
  process.prependListener('exit', stop);
  try {
    let writing: Promise<unknown> = Promise.resolve();
    for await (const pixels of queue.frames()) {
      if (await writing) break;
      const bytes = Buffer.from(pixels.buffer, pixels.byteOffset, pixels.byteLength);
      writing = new Promise((resolve) => ffmpeg.stdin.write(bytes, resolve));
    }
    const refused = await writing;
    ffmpeg.stdin.end();
    await closed;
    if (refused || ffmpeg.exitCode !== 0 || (await countFrames(path)) < queue.film.length) {
      const how =
        ffmpeg.signalCode ?? (ffmpeg.exitCode ? `exit code ${ffmpeg.exitCode}` : 'frames are missing');
      throw new InputError(`ffmpeg stopped before the video was done (${how}).\n${log}`.trim());
    }
  } finally {
    stop();
    await closed;
    process.off('exit', stop);
  }
}

export function videoWriter(selection: Selection, format: VideoFormat, path: string): FilmWriter {
  return {
    write: (job, { bitsPerSecond } = {}) =>
      FrameQueue.with(selection, settingsFor(VIDEO, job), job, async (queue) => {
        const { layout, fps, length } = queue.film;
        const { width, height } = layout;
        if (width !== (job.width ?? width) || height !== (job.height ?? height))
          job.onWarning?.(`A video's sides must be even, so this one is ${width} by ${height}.`);
        await encode(queue, format, path, bitsPerSecond);
        return { width, height, fps, bitsPerSecond, seconds: length / fps };
      }),
    smaller(made, share, bytes) {
      const { width, height, fps, seconds } = made;
      const bitsPerSecond = Math.ceil(
        made.bitsPerSecond ? made.bitsPerSecond * share : (8 * bytes) / (seconds + 1),
      );
      const factor = Math.sqrt(bitsPerSecond / (LEAST_BITS * width * height * fps));
      const capped = { ...made, bitsPerSecond: Math.max(1000, bitsPerSecond) };
      return scaled(capped, factor) ?? (factor > 0.5 ? capped : undefined);
    },
  };
}
