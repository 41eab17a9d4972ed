import type { Opened } from './open.ts';

export type Source = string | Uint8Array;

/** One replay on its way. Nothing is fetched before `start`, not even the code that reads and draws. */
export class Loading {
  /** Resolves when this load has succeeded or failed, or else when the one that replaced it has. */
  readonly finished: Promise<void>;
  started = false;
  done = false;
  private finish!: (next?: Promise<void>) => void;
  private readonly attempt = new AbortController();

  constructor(
    readonly source: Source,
    private readonly outcome: {
      opened(replay: Opened, signal: AbortSignal): Promise<void>;
      failed(error: unknown): void;
    },
  ) {
    this.finished = new Promise((resolve) => (this.finish = resolve));
  }

  start(): void {
    if (this.started) return;
    this.started = true;
    void this.run(this.attempt.signal);
  }

  replaceWith(next: Loading | undefined): void {
    this.attempt.abort();
    this.finish(next?.finished);
    if (this.started && !this.done) next?.start();
  }

  private async run(signal: AbortSignal): Promise<void> {
    try {
      const replay = await (await import('./open.ts')).openReplay(this.source, signal);
      if (!signal.aborted) await this.outcome.opened(replay, signal);
    } catch (error) {
      if (!signal.aborted) this.outcome.failed(error);
    }
    this.done = true;
    this.finish();
  }
}
