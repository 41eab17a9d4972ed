import { expect, test } from 'vitest';
import { Random } from '../../engine/game/random.ts';
import { InputError } from '../../formats/errors.ts';

/** For a longer hunt: FUZZ_RUNS=20000 FUZZ_SEED=2 npx vitest run test/fuzz */
const RUNS = Number(process.env.FUZZ_RUNS ?? 250);
const SEED = BigInt(process.env.FUZZ_SEED ?? 1);

export function fuzz(name: string, attempt: (random: Random) => unknown) {
  test(name, { timeout: 60_000 + 200 * RUNS }, async () => {
    let refused = 0;
    for (let run = 0; run < RUNS; run++) {
      try {
        await attempt(new Random((SEED << 32n) + BigInt(run)));
      } catch (error) {
        if (!(error instanceof InputError))
          throw new Error(`Run ${run} of seed ${SEED} crashed`, { cause: error });
        expect(error.message).toMatch(/\w+ .*[.?]$/s);
        refused++;
      }
    }
    expect(refused, 'some of the inputs should be bad ones').toBeGreaterThan(0);
  });
}
