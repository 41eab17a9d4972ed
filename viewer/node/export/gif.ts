import gifenc from 'gifenc/dist/gifenc.js';
import { writeFile } from 'node:fs/promises';
import { Film, type Medium } from './film.ts';
import type { ExportOptions } from './options.ts';
import { Palette, UNCHANGED } from './palette.ts';
import type { Selection } from './selection.ts';

/** While the camera moves, every pixel changes and each frame is stored whole, so the move is short. */
const GIF: Medium = { width: 720, fps: 20, moveSeconds: 0.25 };
const SAMPLED_FRAMES = 24;
const SAMPLES_PER_FRAME = 40_000;
/** Steps of this size never fall in with the rhythm of turns, or of cells. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const KEEP_LAST_FRAME = 1;
/** A delay is 16 bits of hundredths of a second. */
const LONGEST_DELAY_SECONDS = 600;

function wordsOf(pixels: Uint8Array): Uint32Array {
  return new Uint32Array(pixels.buffer, pixels.byteOffset, pixels.length / 4);
}

function scattered(count: number, length: number): Uint32Array {
  return new Uint32Array(count).map((_, index) => ((index * GOLDEN) % 1) * length);
}

async function paletteFor(film: Film): Promise<Palette> {
  const frames = [...scattered(SAMPLED_FRAMES - 1, film.length).sort(), film.length - 1];
  const places = scattered(SAMPLES_PER_FRAME, film.studio.width * film.studio.height).sort();
  const samples = new Uint32Array(frames.length * places.length);
  for (const [index, frame] of frames.entries()) {
    const words = wordsOf(await film.frameAt(frame));
    samples.set(
      places.map((place) => words[place]!),
      index * places.length,
    );
  }
  return new Palette(samples);
}

/** Brings `shown` up to date, and gives the frame that does the same for a viewer, or nothing if none is needed. */
function changesTo(shown: Uint8Array, words: Uint32Array, palette: Palette): Uint8Array | undefined {
  const changes = new Uint8Array(shown.length);
  let differs = false;
  let run = UNCHANGED;
  for (let at = 0; at < words.length; at++) {
    const index = palette.indexOf(words[at]!);
    if (index !== shown[at]) {
      shown[at] = run = index;
      differs = true;
    } else if (index !== run) {
      // An unchanged pixel may be written either way, and going on with a run compresses better.
      run = UNCHANGED;
    }
    changes[at] = run;
  }
  return differs ? changes : undefined;
}

/** The frames that differ from the one before, each with how long it stays, in milliseconds. */
async function* stills(film: Film, palette: Palette): AsyncGenerator<[Uint8Array, number]> {
  const shown = new Uint8Array(film.studio.width * film.studio.height);
  // Rounding the times, and not the delays, keeps the whole as long as it should be.
  const timeOf = (frame: number): number => 10 * Math.round((100 * frame) / film.fps);
  let held: { changes: Uint8Array; since: number } | undefined;
  let frame = 0;
  for await (const pixels of film.frames()) {
    const isOverdue = held && frame - held.since >= LONGEST_DELAY_SECONDS * film.fps;
    const changes = changesTo(shown, wordsOf(pixels), palette) ?? (isOverdue ? shown.slice() : undefined);
    if (changes) {
      if (held) yield [held.changes, timeOf(frame) - timeOf(held.since)];
      held = { changes, since: frame };
    }
    frame++;
  }
  if (held) yield [held.changes, timeOf(frame) - timeOf(held.since)];
}

async function* bytesOf(film: Film): AsyncGenerator<Uint8Array> {
  const palette = await paletteFor(film);
  const encoder = gifenc.GIFEncoder({ auto: false });
  encoder.writeHeader();
  let first = true;
  for await (const [changes, delay] of stills(film, palette)) {
    encoder.writeFrame(changes, film.studio.width, film.studio.height, {
      first,
      palette: first ? palette.colors : undefined,
      delay,
      transparent: !first,
      transparentIndex: UNCHANGED,
      dispose: KEEP_LAST_FRAME,
    });
    first = false;
    yield encoder.bytes();
    encoder.reset();
  }
  encoder.finish();
  yield encoder.bytes();
}

export function writeGif(selection: Selection, path: string, options: ExportOptions): Promise<void> {
  return Film.shoot(selection, GIF, options, (film) => writeFile(path, bytesOf(film)));
}
