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
