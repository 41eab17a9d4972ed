import { expect, test } from 'vitest';
import { HELD_OUT_OPPONENTS } from './opponents/held-out.ts';
import { maker } from './opponents/roster.ts';
import { series } from './opponents/series.ts';
import { TUNING_OPPONENTS } from './opponents/tuning.ts';

// The ladder's benchmark is not part of CI, and a win there means little over an opponent that cannot play.
test.each(Object.keys({ ...TUNING_OPPONENTS, ...HELD_OUT_OPPONENTS }))('%s beats random', (name) => {
  expect(series(maker(name), maker('random'), { seeds: 1 }).wins).toBe(2);
});
