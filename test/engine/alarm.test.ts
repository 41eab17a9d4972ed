import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Alarm } from '../../engine/node/bots/clock.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test.for([
  [1000, 50],
  [50, 1000],
])('an alarm set for %i and then %i rings once, by the earlier', (deadlines) => {
  const ring = vi.fn();
  const alarm = new Alarm(ring);
  for (const deadline of deadlines) alarm.ringBy(deadline, 0);
  vi.advanceTimersByTime(50);
  expect(ring).toHaveBeenCalledOnce();
  expect(vi.getTimerCount()).toBe(0);
});

test('an alarm without a deadline does not ring at once, and can be stopped', () => {
  const ring = vi.fn();
  const alarm = new Alarm(ring);
  alarm.ringBy(Infinity, 0);
  vi.advanceTimersByTime(3_600_000);
  alarm.stop();
  expect(ring).not.toHaveBeenCalled();
  expect(vi.getTimerCount()).toBe(0);
});
