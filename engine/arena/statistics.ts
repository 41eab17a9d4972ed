/** The normal quantile of a 95% interval. */
const Z = 1.959964;
/** Agresti and Coull's made-up results at each extreme, which keep a one-sided record from looking certain. */
const PRIOR = Z ** 2 / 2;

/** With its 95% confidence interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** Independent results from 0 to 1. The two matches on one seed are not independent, so they make one result. */
export class Sample {
  size = 0;
  private sum = 0;
  private squares = 0;

  add(result: number, weight = 1): void {
    this.size += weight;
    this.sum += weight * result;
    this.squares += weight * result ** 2;
  }

  get mean(): number {
    return this.size > 0 ? this.sum / this.size : 0.5;
  }

  /** Of one result. It is never 0, and with few results it errs on the large side, as Student's t does. */
  get variance(): number {
    const { paddedSize, paddedMean } = this;
    const widening = 1 + (Z ** 2 + 1) / (4 * paddedSize);
    return ((this.squares + PRIOR) / paddedSize - paddedMean ** 2) * widening ** 2;
  }

  estimate(): Estimate {
    const { mean, paddedMean } = this;
    const margin = Z * Math.sqrt(this.variance / this.paddedSize);
    return {
      value: mean,
      low: Math.max(0, Math.min(mean, paddedMean - margin)),
      high: Math.min(1, Math.max(mean, paddedMean + margin)),
    };
  }

  private get paddedSize(): number {
    return this.size + 2 * PRIOR;
  }

  private get paddedMean(): number {
    return (this.sum + PRIOR) / this.paddedSize;
  }
}

/** Infinite at 0 and 1. */
export function eloOf(winRate: number): number {
  return 400 * Math.log10(winRate / (1 - winRate));
}

export function winRateOf(elo: number): number {
  return 1 / (1 + 10 ** (-elo / 400));
}
