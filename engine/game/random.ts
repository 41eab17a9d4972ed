const WARM_UP_DRAWS = 64;

/** Marsaglia's xorwow, draw for draw as Kotlin's `Random(seed)`, which the published Clash referee uses. */
export class Random {
  /** In an object of their own, so that a frozen generator still draws. */
  private readonly state: Record<'x' | 'y' | 'z' | 'w' | 'v' | 'counter', number>;

  constructor(from: bigint | number) {
    const seed = BigInt(from);
    const low = Number(BigInt.asIntN(32, seed));
    const high = Number(BigInt.asIntN(32, seed >> 32n));
    this.state = { x: low | 0, y: high | 0, z: 0, w: 0, v: ~low, counter: (low << 10) ^ (high >>> 4) };
    for (let i = 0; i < WARM_UP_DRAWS; i++) this.next();
  }

  /** A whole number from 0 to `bound` - 1. */
  below(bound: number): number {
    if (bound < 1 || (bound | 0) !== bound)
      throw new RangeError(`below needs a whole number from 1 to 2^31 - 1, not ${bound}.`);
    if ((bound & (bound - 1)) === 0) {
      const draw = this.next();
      return bound === 1 ? 0 : draw >>> (Math.clz32(bound) + 1);
    }
    for (;;) {
      const draw = this.next() >>> 1;
      const value = draw % bound;
      // The last, partial stretch of draws would favour small values.
      if (((draw - value + bound - 1) | 0) >= 0) return value;
    }
  }

  /** A fractional number from `min` up to `max`. */
  between(min: number, max: number): number {
    return min + ((max - min) * this.below(2 ** 30)) / 2 ** 30;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)]!;
  }

  /** In place. */
  shuffle<T>(items: T[]): T[] {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const item = items[i]!;
      items[i] = items[j]!;
      items[j] = item;
    }
    return items;
  }

  private next(): number {
    const { state } = this;
    const { x, v } = state;
    const t = x ^ (x >>> 2);
    state.x = state.y;
    state.y = state.z;
    state.z = state.w;
    state.w = v;
    state.v = t ^ (t << 1) ^ v ^ (v << 4);
    state.counter = (state.counter + 362437) | 0;
    return (state.v + state.counter) | 0;
  }
}

/** The chance of one turn. It needs nothing from earlier turns, so a clip or a fork draws what the match did. */
export function randomForTurn(seed: bigint, turn: number): Random {
  // SplitMix64, since xorwow's draws are alike for seeds that are.
  const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
  let mixed = wrap(seed + BigInt(turn) * 0x9e3779b97f4a7c15n);
  mixed = wrap((mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
  mixed = wrap((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
  return new Random(mixed ^ (mixed >> 31n));
}

/** For a match that was given no seed. */
export function drawSeed(): bigint {
  return BigInt(crypto.getRandomValues(new Uint32Array(1))[0]!);
}
