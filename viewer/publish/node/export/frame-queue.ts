import { EventEmitter, once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setImmediate as nextTask } from 'node:timers/promises';
import { serialize } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { isBuiltInGame } from '../../../../engine/games/registry.ts';
import { MIB } from '../../../../formats/limits.ts';
import { registeredScene } from '../../../render/scene.ts';
import { BUILT } from '../built-viewer.ts';
import { Film, type FilmSettings } from './film.ts';
import type { FrameMessage, FrameThreadData } from './frame-thread.entry.ts';
import type { ExportJob } from './options.ts';
import type { Selection } from './selection.ts';

/** What a thread takes besides its frames. */
const THREAD_MEMORY = 70 * MIB;
const FRAMES_IN_A_THREAD = 24;
/** How many times its serialised size a replay takes in a thread, with its snapshots. */
const REPLAY_GROWTH = 4;
/** A small young generation has the canvas library's buffers freed sooner. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };
const MEMORY_AHEAD = 20 * MIB;
/** A thread takes as long to start as this many frames take to draw. */
const FRAMES_TO_START = 30;
/** With a frame in hand, a thread need not wait while this one is busy. */
const ASKED_AT_ONCE = 3;

/** Gives a film's frames in order. This thread and others each draw the next one that nobody has taken. */
export class FrameQueue {
  /** Each with how many frames it could take now. */
  private readonly threads = new Map<Worker, number>();
  private readonly drawn = new Map<number, Int32Array>();
  private readonly news = new EventEmitter();
  private failure: Error | undefined;
  private wanted = 0;
  private untaken = 0;

  private constructor(
    readonly film: Film,
    private readonly job: ExportJob,
  ) {}

  /** The queue lasts as long as `use` runs. */
  static async with<T>(
    selection: Selection,
    settings: FilmSettings,
    job: ExportJob,
    use: (queue: FrameQueue) => Promise<T>,
  ): Promise<T> {
    const queue = new FrameQueue(await Film.open(selection, settings), job);
    try {
      queue.startThreads(selection, settings);
      return await use(queue);
    } finally {
      queue.film.close();
      await Promise.all([...queue.threads.keys()].map((thread) => thread.terminate()));
    }
  }

  /** While nothing moves, it gives the same array again. */
  async *frames(): AsyncGenerator<Int32Array> {
    const { film } = this;
    let pixels: Int32Array | undefined;
    for (; this.wanted < film.length; this.wanted++) {
      if (!film.repeats(this.wanted)) pixels = await this.wantedFrame();
      yield pixels!;
      this.job.onProgress?.({ frame: this.wanted + 1, total: film.length });
    }
  }

  private get frameBytes(): number {
    return 4 * this.film.layout.width * this.film.layout.height;
  }

  private startThreads({ recording, ...rest }: Selection, settings: FilmSettings): void {
    const { jobs = availableParallelism(), gameScript } = this.job;
    const { header, turns, result } = recording;
    // What a program has defined in this thread alone, no other can draw.
    if (!gameScript && (!isBuiltInGame(header.game) || registeredScene(header.game))) return;
    const workerData: FrameThreadData = { ...rest, replay: { header, turns, result }, settings, gameScript };
    const replayBytes = REPLAY_GROWTH * serialize(workerData).length;
    const affordable =
      settings.spareMemory / (THREAD_MEMORY + FRAMES_IN_A_THREAD * this.frameBytes + replayBytes);
    const count = Math.floor(Math.min(jobs - 1, affordable, this.film.length / FRAMES_TO_START));
    while (this.threads.size < count) {
      const thread = new Worker(BUILT.frameThread, { workerData, execArgv: [], resourceLimits });
      this.threads.set(thread, 0);
      thread.on('message', (message: FrameMessage) => this.hear(thread, message));
      thread.on('error', (error: Error) => this.news.emit('news', (this.failure = error)));
    }
  }

  private hear(thread: Worker, message: FrameMessage): void {
    if (message !== 'ready') this.drawn.set(message.frame, message.pixels);
    this.threads.set(thread, this.threads.get(thread)! + (message === 'ready' ? ASKED_AT_ONCE : 1));
    this.handOut();
    this.news.emit('news');
  }

  private handOut(): void {
    for (const [thread, free] of this.threads) {
      for (let left = free, frame; left > 0 && (frame = this.take()) !== undefined;) {
        thread.postMessage(frame);
        this.threads.set(thread, --left);
      }
    }
  }

  /** Nothing, while enough frames are waiting for their turn. */
  private take(): number | undefined {
    const { film } = this;
    while (this.untaken < film.length && film.repeats(this.untaken)) this.untaken++;
    const isFull = this.drawn.size * this.frameBytes >= MEMORY_AHEAD;
    return this.untaken < film.length && !isFull ? this.untaken++ : undefined;
  }

  private async wantedFrame(): Promise<Int32Array> {
    const { drawn, wanted } = this;
    await nextTask();
    while (!drawn.has(wanted)) {
      if (this.failure) throw this.failure;
      const frame = this.take();
      if (frame === undefined) await once(this.news, 'news');
      else drawn.set(frame, await this.film.frameAt(frame));
    }
    const pixels = drawn.get(wanted)!;
    drawn.delete(wanted);
    this.handOut();
    return pixels;
  }
}
