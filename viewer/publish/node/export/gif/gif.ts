import { writeFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Film, type Medium, settingsFor } from '../film.ts';
import { FrameQueue } from '../frame-queue.ts';
import { type FilmWriter, scaled } from '../max-size.ts';
import type { Selection } from '../selection.ts';
import * as blocks from './blocks.ts';
import { Compressor, FINE, type Quality, THRIFTY } from './compressor.ts';
import { Palette } from './palette.ts';

/** While the camera moves, every pixel changes and each frame is stored whole, so the move is short. */
const GIF: Medium = { width: 720, fps: 15, moveSeconds: 0.2, spareMemory: 280e6 };
const SAMPLED_FRAMES = 16;
const SAMPLES_PER_FRAME = 30_000;
/** Steps of this size never fall in with the rhythm of turns, or of cells. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;
/** In hundredths of a second, of which a delay holds 16 bits. */
const LONGEST_DELAY = 0xffff;
const BRIEF_DELAY = 10;
/** At the default width or less. A GIF that runs ahead of this, after its first second, gives up some quality. */
const BYTES_PER_SECOND = 110_000;

/** Below this, moves are hard to follow. */
const LEAST_FPS = 10;
/** The size grows as these powers of the frame rate and the width. */
const GROWTH = { fps: 0.8, width: 1.5 };

function scattered(count: number, length: number): Int32Array {
  return new Int32Array(count).map((_, index) => ((index * GOLDEN) % 1) * length).sort();
}

async function paletteFor(film: Film): Promise<Palette> {
  const places = scattered(SAMPLES_PER_FRAME, film.layout.width * film.layout.height);
  const counts = new Map<number, number>();
  for (const frame of [...scattered(SAMPLED_FRAMES - 1, film.length), film.length - 1]) {
    const pixels = await film.frameAt(frame);
    for (const place of places) {
      const color = pixels[place]! & 0xffffff;
      counts.set(color, (counts.get(color) ?? 0) + 1);
    }
  }
  return new Palette(counts);
}

function qualityFor(film: Film, frame: number, bytesSoFar: number, delay: number): Quality {
  const budget = BYTES_PER_SECOND * Math.max(1, film.layout.width / GIF.width) ** 2 * (1 + frame / film.fps);
  const { lasting, fleeting } = bytesSoFar > budget ? THRIFTY : FINE;
  return { lasting, fleeting: delay > BRIEF_DELAY ? lasting : fleeting };
}

async function* bytesOf(queue: FrameQueue): AsyncGenerator<Uint8Array> {
  const { film } = queue;
  const { layout } = film;
  const palette = await paletteFor(film);
  const compressor = new Compressor(palette, layout.width, layout.height);
  // Rounding the times, and not the delays, keeps the whole as long as it should be.
  const timeOf = (frame: number): number => Math.round((100 * frame) / film.fps);
  let frame = 0;
  let bytes = 0;
  // A frame is written when the next change tells how long it stays.
  let held: { pixels: Int32Array; since: number } | undefined;
  const release = ({ pixels, since }: NonNullable<typeof held>, next?: Int32Array): Uint8Array => {
    const delay = Math.min(LONGEST_DELAY, timeOf(frame) - timeOf(since));
    const compressed = compressor.compress(pixels, next, qualityFor(film, frame, bytes, delay));
    bytes += compressed.length;
    return blocks.frame(layout, compressed, delay);
  };

  yield blocks.header(layout, palette.colors);
  for await (const pixels of queue.frames()) {
    if (!held || !isDeepStrictEqual(pixels, held.pixels)) {
      if (held) yield release(held, pixels);
      held = { pixels, since: frame };
    }
    frame++;
  }
  if (held) yield release(held);
  yield blocks.TRAILER;
}

export function gifWriter(selection: Selection, path: string): FilmWriter {
  return {
    write: (job) =>
      FrameQueue.with(selection, settingsFor(GIF, job), job, async (queue) => {
        await writeFile(path, bytesOf(queue));
        const { layout, fps, length } = queue.film;
        return { width: layout.width, height: layout.height, fps, seconds: length / fps };
      }),
    // Frames go first, since text suffers from a lower width.
    smaller(made, share) {
      const fps = Math.min(made.fps, Math.max(LEAST_FPS, Math.floor(made.fps * share ** (1 / GROWTH.fps))));
      const left = share / (fps / made.fps) ** GROWTH.fps;
      const slower = { ...made, fps };
      return scaled(slower, left ** (1 / GROWTH.width)) ?? (fps < made.fps ? slower : undefined);
    },
  };
}
