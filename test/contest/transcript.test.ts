import { expect, test } from 'vitest';
import { cutIntoFrames } from '../../engine/contest/transcript.ts';
import { parseReport } from '../../formats/codingame/referee.ts';

/** In `pieces`, input starts with `<` and output with `>`. Gives the input and output of each frame. */
function cut(outputs: (string | null)[], pieces: string[]) {
  const log = {
    views: ['', ...outputs],
    speech: [[null, ...outputs].map((stdout) => ({ stdout }))],
    scores: [0],
    markers: new Map(),
  };
  const transcript = {
    pieces: pieces.map((piece, ms) => ({
      stream: piece[0] === '<' ? 'input' : 'output',
      text: piece.slice(1),
      ms,
    })),
    lastWords: '',
  };
  return cutIntoFrames(log, 0, transcript)
    .slice(1)
    .map(({ input, stdout }) => [input, stdout]);
}

test.each([
  [
    'input and output in pieces',
    ['A\nB\n', 'C\n'],
    ['<1', '<2', '>A\n', '<3', '>B', '>\n', '<4', '>C\n'],
    [
      ['123', 'A\nB\n'],
      ['4', 'C\n'],
    ],
  ],
  [
    'answers ahead of their turn',
    ['A\n', 'B\n'],
    ['<1', '>A\nB\n', '<2'],
    [
      ['1', 'A\n'],
      ['2', 'B\n'],
    ],
  ],
  [
    'a line too many, and input in pieces',
    ['A\n', 'B\n', 'C\n'],
    ['<1', '>A\nB\n', '<2', '<2', '>C\n', '<3', '<3', '>D\n'],
    [
      ['1', 'A\n'],
      ['22', 'B\n'],
      ['33', 'C\n'],
    ],
  ],
  [
    'a line too many, with which the referee runs ahead',
    ['A\n', 'B\n', 'C\n', null],
    ['<1', '>A\nB\n', '<2', '<3', '>C\n', '<4'],
    [
      ['1', 'A\n'],
      ['2', 'B\n'],
      ['3', 'C\n'],
      ['4', null],
    ],
  ],
  [
    'a question that takes no answer',
    ['A\n', '', 'B\n'],
    ['<1', '>A\n', '<2', '<3', '>B\n'],
    [
      ['1', 'A\n'],
      ['2', null],
      ['3', 'B\n'],
    ],
  ],
  [
    'the same, in one piece with the next',
    ['', 'A\n', 'B\n'],
    ['<12', '>A\n', '<3', '>B\n'],
    [
      ['', null],
      ['12', 'A\n'],
      ['3', 'B\n'],
    ],
  ],
  [
    'an answer that came too late',
    ['A\n', null],
    ['<1', '>A\n', '<2', '>B\n'],
    [
      ['1', 'A\n'],
      ['2', 'B\n'],
    ],
  ],
])('%s', (_, outputs, pieces, frames) => {
  expect(cut(outputs, pieces)).toEqual(frames);
});

test.each([
  ['3\n-1\nseed=5\n', { scores: [3, -1], seed: '5' }],
  ['Port 8888\n42\nready\r\n3\r\n-1\r\n\r\nleague=4\r\nseed=-5\r\n', { scores: [3, -1], seed: '-5' }],
  ['3 -1\n', { scores: [3, -1] }],
  ['42\nnull\n3\nseed=5', { seed: '5' }],
])('a referee that prints %j', (stdout, report) => {
  expect(parseReport(stdout, 2)).toEqual(report);
});
