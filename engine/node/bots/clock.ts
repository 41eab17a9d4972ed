import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { createContext, Script } from 'node:vm';
import { errorCode } from '../files.ts';

/** The most that one answer is forgiven, so that a bot cannot hold a match up by keeping the machine busy. */
const MOST_CREDIT_MS = 2000;
/** How much longer to wait at a time for a bot that is queueing for a core. */
const QUEUE_STEP_MS = 5;
/** A reading this recent still serves as the start, since taking one lasts as long as a quick bot's whole turn. */
const FRESH_MS = 1;

interface Usage {
  runningMs: number;
  waitingMs: number;
}

/** Tells how long a bot was ready to run but had no core. Only Linux keeps that count; elsewhere it is 0. */
export class CpuWait {
  private static readonly buffer = Buffer.alloc(128);
  private file: number | undefined;
  private start: Usage = { runningMs: 0, waitingMs: 0 };
  private startTime = -Infinity;

  constructor(private readonly pid: number) {
    try {
      this.file = openSync(`/proc/${pid}/schedstat`, 'r');
    } catch {
      this.file = undefined;
    }
  }

  /** `now` is a reading of `performance.now()`. */
  reset(now: number): void {
    if (now - this.startTime < FRESH_MS) return;
    this.startTime = now;
    this.start = this.usage();
  }

  /** How much of its limit a bot has left, this long after `reset`, not counting its waits for a core. */
  remainingMs(limitMs: number, elapsedMs: number): number {
    const now = this.usage();
    const waited = Math.min(now.waitingMs - this.start.waitingMs, MOST_CREDIT_MS);
    const remaining = limitMs + Math.max(waited, 0) - elapsedMs;
    if (remaining > 0 || elapsedMs > limitMs + MOST_CREDIT_MS) return remaining;
    // A wait is only counted once it is over, so a bot that is queueing right now may still have time.
    const hasBarelyRun = now.runningMs - this.start.runningMs < limitMs / 2;
    return hasBarelyRun && this.isRunnable() ? QUEUE_STEP_MS : remaining;
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  private usage(): Usage {
    if (this.file === undefined) return this.start;
    try {
      const length = readSync(this.file, CpuWait.buffer, { position: 0 });
      const [running, waiting] = CpuWait.buffer.toString('latin1', 0, length).split(' ');
      return { runningMs: Number(running) / 1e6, waitingMs: Number(waiting) / 1e6 };
    } catch {
      return this.start;
    }
  }

  private isRunnable(): boolean {
    try {
      return /\) R /.test(readFileSync(`/proc/${this.pid}/stat`, 'latin1'));
    } catch {
      return false;
    }
  }
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Rings no later than it is asked to, and maybe earlier. So one timer serves many questions that are answered quickly.
 * It stays set after an answer, and so must not keep the process alive.
 */
export class Alarm {
  private timer: NodeJS.Timeout | undefined;
  private ringsAt = Infinity;

  constructor(private readonly ring: () => void) {}

  /** `now` and `deadline` are readings of `performance.now()`. */
  ringBy(deadline: number, now: number): void {
    if (this.timer && this.ringsAt <= deadline) return;
    this.stop();
    this.ringsAt = deadline;
    this.timer = setTimeout(
      () => {
        this.timer = undefined;
        this.ring();
      },
      Math.min(deadline - now, LONGEST_TIMER_MS),
    ).unref();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}

const scope = createContext({ work: undefined });
const call = new Script('work()');

/** Runs code that never yields, so that Ctrl-C is still heard. Gives nothing if it had to be stopped. */
export function runWithin<T>(limitMs: number, work: () => T): T | undefined {
  scope.work = work;
  try {
    return call.runInContext(scope, { timeout: limitMs, breakOnSigint: true }) as T;
  } catch (error) {
    const code = errorCode(error);
    if (code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') process.emit('SIGINT', 'SIGINT');
    if (code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return undefined;
  }
}
