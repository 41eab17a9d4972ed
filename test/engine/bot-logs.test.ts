import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ErrorLog } from '../../engine/match/error-log.ts';
import { AnnexBudget } from '../../engine/match/seat.ts';
import { played } from '../support/matches.ts';

const MARK = /^\[(\d+) characters left out\]\n/m;

/** Over 320 KiB of the same few lines. */
const floods = fc
  .array(fc.constantFrom('@cell 1 2 red\n', '@label 0 0 █😀\r\n', 'plain words\n'), {
    minLength: 1,
    maxLength: 9,
  })
  .map((lines) => lines.join('').repeat(30_000 / lines.length));

function expectWholeLines(kept: string, whole: string) {
  const [head, count, tail] = kept.split(MARK);
  expect([whole.startsWith(head), whole.endsWith(`\n${tail}`)]).toEqual([true, true]);
  expect(head.at(-1) ?? '\n').toBe('\n');
  expect(tail).not.toBe('');
  expect(head.length + Number(count) + tail.length).toBe(whole.length);
}

test("a turn's stderr is cut between lines, however it arrives", () => {
  fc.assert(
    fc.property(floods, fc.integer({ min: 100, max: 70_000 }), (flood, step) => {
      const log = new ErrorLog();
      for (let at = 0; at < flood.length; at += step) log.push(flood.slice(at, at + step));
      expectWholeLines(log.take(), flood);
      expect(log.lastWords()).toMatch(/^( Its stderr ended with:(\n {2}plain words)+)?$/);
    }),
    { numRuns: 30, seed: 1 },
  );
});

test("so is stderr past a match's budget", async () => {
  const budget = new AnnexBudget((await played({ bots: ['guard', 'guard'], seed: 1 })).header);
  budget.trimStderr('x'.repeat(5 << 20), false);
  fc.assert(
    fc.property(floods, (flood) => expectWholeLines(budget.trimStderr(flood, false), flood)),
    { numRuns: 30, seed: 1 },
  );
});

test('of one endless line the start is kept, unless it is a drawing', () => {
  const kept = (start: string) => {
    const log = new ErrorLog();
    log.push(`${start}${'x'.repeat(400_000)}\n`);
    return log.take();
  };
  expect(kept('dump ')).toMatch(/^dump x+\n\[\d+ characters left out\]\n$/);
  expect(kept('@label 0 0 ')).toBe('[400012 characters left out]\n');
});

test("past a match's budget, the end of one long line is kept, unless it is a drawing", async () => {
  const budget = new AnnexBudget((await played({ bots: ['guard', 'guard'], seed: 1 })).header);
  budget.trimStderr('x'.repeat(5 << 20), false);
  const kept = (start: string) => budget.trimStderr(`first\n${start}${'😀'.repeat(1000)}ok\n`, false);
  expect(kept('dump ')).toBe(`[1501 characters left out]\n${'😀'.repeat(255)}ok\n`);
  expect(kept('@label 0 0 ')).toBe('[2020 characters left out]\n');
});

test('marked lines have room for a large heat map on each of 200 turns, and leave the plain lines theirs', async () => {
  const heat = Array.from(
    { length: 2500 },
    (_, cell) => `@heat ${cell % 50} ${Math.floor(cell / 50)} ${Math.sin(cell)}\n`,
  );
  const turn = `${'@option -0.12345678901234567 MOVE 12 34\n'.repeat(200)}${heat.join('')}${'plain words\n'.repeat(1500)}`;
  const budget = new AnnexBudget((await played({ bots: ['guard', 'guard'], seed: 1 })).header);
  const log = new ErrorLog();
  const kept = Array.from({ length: 200 }, () => {
    log.push(turn);
    return budget.trimStderr(log.take(), false) === turn;
  });
  expect(kept).not.toContain(false);
  log.push(turn + 'plain words\n'.repeat(9000));
  expect(log.take().length - turn.length).toBeLessThan(64 * 1024);
});

test('a long error is quoted from its start', () => {
  const log = new ErrorLog();
  log.push(`KeyError: ${'x'.repeat(5000)}\n`);
  expect(log.lastWords()).toMatch(/:\n {2}KeyError: x+…$/);
});

test('a line is marked, for its room and for a crash report, just where the debugger reads it so', () => {
  const log = new ErrorLog();
  log.push('@heat\t1 2 3\n@main.py:3 failed\n');
  expect(log.lastWords()).toBe(' Its stderr ended with:\n  @main.py:3 failed');
  log.push('@main.py:3 failed\n'.repeat(10_000));
  expect(log.take().length).toBeLessThan(65 * 1024);
});
