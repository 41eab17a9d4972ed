import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Queue, QueueEvents } from 'bullmq';
import { InputError, messageOf } from '../../../formats/errors.ts';
import { validate } from '../../../formats/validate.ts';
import { type Batch, type BatchResult, batchResultSchema, type Terms } from '../../arena/batch.ts';
import { builtFile } from '../files.ts';
import type { BatchRunner } from './dispatch.ts';
import {
  ARENAS_KEY,
  awaitAnswer,
  connectToQueue,
  heartbeatKey,
  queueName,
  type QueueServer,
  refusalsKey,
  removeArena,
} from './queue-server.ts';

const HEARTBEAT_MS = 1000;
/** By this beat, a worker that was waiting has taken a job. */
const WORKER_BEATS = 4;
const CLEANUP_MS = 5000;
/** Workers drop the jobs of an arena that has been silent for this long. */
const SILENCE_MS = 30_000;
const RETRIES = 10;

interface Waiter {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Hands batches to whichever workers listen on the server. */
class QueueRunner implements BatchRunner {
  readonly capacity = 256;
  private readonly id = randomUUID();
  private readonly waiting = new Map<string, Waiter>();
  private readonly queue: Queue;
  private readonly events: QueueEvents;
  private readonly heartbeat = setInterval(() => void this.beat(), HEARTBEAT_MS);
  private sent = 0;
  private beats = 0;
  private isBeating = false;

  constructor(
    private readonly server: QueueServer,
    private readonly url: string,
    private readonly warn: (text: string) => void,
  ) {
    const { connection } = server;
    // Broken connections are tried again, and one that stays broken shows as 'end'.
    const ignore = (): void => {};
    this.queue = new Queue(queueName(this.id), { connection }).on('error', ignore);
    this.events = new QueueEvents(queueName(this.id), { connection, lastEventId: '0-0' })
      .on('error', ignore)
      .on('completed', ({ jobId, returnvalue }, eventId) => {
        this.waiting.get(jobId)?.resolve(returnvalue);
        // The event holds the results and their replays, which would stay in the server's memory.
        connection.xdel(this.queue.toKey('events'), eventId).catch(ignore);
      })
      .on('failed', ({ jobId, failedReason }) =>
        this.waiting.get(jobId)?.reject(new InputError(failedReason)),
      );
    connection.on('end', () => this.abandon('the connection broke'));
    process.on('exit', this.removeOnExit);
  }

  async announce(terms: Terms): Promise<void> {
    const writes = this.server.connection
      .multi()
      .set(heartbeatKey(this.id), '', 'PX', SILENCE_MS)
      .hset(ARENAS_KEY, this.id, JSON.stringify(terms));
    await awaitAnswer(this.server, writes.exec(), this.warn);
  }

  async play(batch: Batch): Promise<BatchResult> {
    const jobId = `batch-${this.sent++}`;
    const answer = await new Promise((resolve, reject) => {
      this.waiting.set(jobId, { resolve, reject });
      this.queue
        .add(this.id, batch, { jobId, removeOnComplete: true, removeOnFail: true })
        .catch((error: unknown) => this.abandon(messageOf(error)));
    }).finally(() => this.waiting.delete(jobId));
    const result = validate(batchResultSchema, answer, "a worker's answer");
    if (result.played.length === batch.fixtures.length) return result;
    throw new InputError(`A worker answered ${batch.fixtures.length} matches with ${result.played.length}.`);
  }

  async close(): Promise<void> {
    const { connection } = this.server;
    clearInterval(this.heartbeat);
    // If the server does not answer, a worker removes the arena later.
    const removed = connection.status === 'ready' && removeArena(connection, this.id);
    const closed = Promise.allSettled([removed, this.events.close(), this.queue.close()]);
    await Promise.race([closed, setTimeout(CLEANUP_MS, undefined, { ref: false })]);
    process.off('exit', this.removeOnExit);
    connection.disconnect();
  }

  private readonly removeOnExit = (): void => {
    const script = fileURLToPath(builtFile('queue-cleanup.entry.js'));
    spawnSync(process.execPath, [script, this.id], { input: this.url, timeout: CLEANUP_MS });
  };

  private async beat(): Promise<void> {
    if (this.isBeating) return;
    this.isBeating = true;
    try {
      await awaitAnswer(this.server, this.checkIn(), this.warn);
    } catch (error) {
      this.abandon(messageOf(error));
    }
    this.isBeating = false;
  }

  private async checkIn(): Promise<void> {
    const { connection, address } = this.server;
    const isKnown = await connection.pexpire(heartbeatKey(this.id), SILENCE_MS);
    if (!isKnown) return this.abandon('it no longer has the jobs of this arena');
    const refusal = await connection.lpop(refusalsKey(this.id));
    if (refusal) this.warn(refusal);
    if (++this.beats !== WORKER_BEATS || this.waiting.size < this.sent) return;
    if ((await this.queue.getActiveCount()) > 0) return;
    this.warn(
      `No worker has come yet. Start some with: botreel worker --queue ${address} [--bot NAME=BOT]...`,
    );
  }

  private abandon(cause: string): void {
    const error = new InputError(`Lost the queue at ${this.server.address}: ${cause}.`);
    for (const waiter of this.waiting.values()) waiter.reject(error);
  }
}

export async function openQueueRunner(
  url: string,
  terms: Terms,
  onWarning: (text: string) => void = () => {},
): Promise<BatchRunner> {
  const server = await connectToQueue(url, RETRIES);
  let runner: QueueRunner | undefined;
  try {
    runner = new QueueRunner(server, url, onWarning);
    await runner.announce(terms);
    return runner;
  } catch (error) {
    await runner?.close();
    server.connection.disconnect();
    throw new InputError(`Cannot use the queue at ${server.address}: ${messageOf(error)}`);
  }
}
