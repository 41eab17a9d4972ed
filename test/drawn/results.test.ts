import { expect, test } from 'vitest';
import { diffReplays } from '../../engine/replay/diff.ts';
import { decidingFigures, ending, figuresText } from '../../engine/replay/summary.ts';
import { demo, imported, jsonLines, RACE } from './support.ts';

const race = (scores: number[]) => imported(jsonLines(RACE.with(-1, { type: 'end', scores } as never)));

test('the same pictures with another result differ, although their digest is the same', async () => {
  const [won, lost] = [await race([2, 1]), await race([1, 2])];
  expect(won.result!.digest).toBe(lost.result!.digest);
  expect(diffReplays(won, lost)).toMatchObject({ cause: 'result', turn: 3 });
  expect(diffReplays(won, await race([3, 1]))?.cause).toBe('result');
  expect(diffReplays(won, await race([2, 1]))).toBeNull();
});

test('the score is what decided, whatever other figures there are', async () => {
  expect(figuresText(decidingFigures(await race([1, 2]))!)).toBe('Score 1 to 2');
  expect(figuresText(decidingFigures(await race([2, 2]))!)).toBe('Score 2 to 2');
});

test.each([
  [0, undefined, null, 0, 'Lost', 'After 1 turn'],
  [1, '{}\n', 0, 1, 'Won', 'After 1 turn'],
  [1, '{"Level": "3", "Points": "42"}', 0, 42, 'Won', 'Points 42'],
  [0, '{"Points": "42"}', null, 42, 'Lost', 'Points 42'],
  [1, { note: 'v2', Fuel: 7.5 }, 0, 7.5, 'Won', 'Fuel 7.5'],
])(
  'a solo game of CodinGame with score %d and metadata %j',
  async (given, metadata, winner, score, headline, reason) => {
    const match = await imported({
      ...demo(['CR\nU1 1 v 1', '']),
      agents: [{ name: 'me' }],
      scores: { 0: given },
      metadata,
    });
    expect(match.result).toMatchObject({ winner, scores: [score] });
    expect(ending(match)).toEqual({ headline, reason });
  },
);
