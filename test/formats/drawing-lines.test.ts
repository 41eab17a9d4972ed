import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DRAWING_LIMITS, readLog, readNonShapes } from '../../formats/drawing-lines.ts';

const one = (line: string) => readLog(line, 2)[0]!;
const at = { x: 1, y: -2 };

test.each([
  ['@cell 1 -2', { kind: 'cell', at }],
  ['@cell\t1.0  -2 RED \r\n', { kind: 'cell', at, color: '#ff5a52' }],
  ['@arrow 1 -2 0 .5 #0f08', { kind: 'arrow', at, to: { x: 0, y: 0.5 }, color: '#0f08' }],
  ['@label 1 -2 red', { kind: 'label', at, text: 'red' }],
  ['@label 1 -2 #fff run away', { kind: 'label', at, color: '#fff', text: 'run away' }],
  [`@label 1 -2 ${'x'.repeat(99)}`, { kind: 'label', at, text: `${'x'.repeat(40)}…` }],
  [
    '@path 1 -2 3 4 5 6 red',
    {
      kind: 'path',
      at,
      through: [
        { x: 3, y: 4 },
        { x: 5, y: 6 },
      ],
      color: '#ff5a52',
    },
  ],
  ['@path 1 -2', { kind: 'path', at, through: [] }],
  ['@circle 1 -2 2.5', { kind: 'circle', at, radius: 2.5 }],
  ['@heat 1 -2 -1e-3', { kind: 'heat', at, value: -0.001 }],
  ['@option -2 MOVE  UP', { kind: 'option', score: -2, command: 'MOVE UP' }],
  ['@flag sim is off', { kind: 'flag', text: 'sim is off' }],
  ['@value best score -1.5e3', { kind: 'value', name: 'best score', value: -1500 }],
])('%j is read', (line, mark) => {
  expect(one(line).mark).toEqual(mark);
});

test.each(['hello', '', '@..#', '@ . .', '  @cache', 'me@home 1 2'])('%j is an ordinary line', (text) => {
  expect(readLog(`${text}\n`, 1)).toEqual([{ text, place: null }]);
});

test.each([
  ['@cel 1 2', /no such mark.*@cell/],
  ['@constructor', /no such mark/],
  ['@cell 1', /number is missing. Write @cell X Y/],
  ['@cell (1, 2)', /"\(1," is not a number/],
  ['@cell 1e9 0', /from -1000000 to 1000000/],
  ['@cell 0 0 url(#x)', /not a colour/],
  ['@label 0 0', /text is missing/],
  ['@value score NaN', /not a number/],
  ['@value score 1e999', /not a number/],
  ['@value 3', /a name and a number/],
  ['@path 1 2 3', /number is missing/],
  ['@path 1 2 3 4 mauve', /not a colour/],
  ['@circle 1 2 -1', /not above 0/],
  ['@heat 1 2 inf', /not a number/],
  ['@option MOVE UP', /not a number. Write @option SCORE COMMAND/],
  ['@option 3', /command is missing/],
  ['@board 9 9', /has its own board/],
  ['@unit 2', /has 2 units/],
])('%j is a problem', (line, problem) => {
  expect(one(line)).toEqual({ text: line, place: null, problem: expect.stringMatching(problem) });
});

test('lines belong to the last @unit, and nothing is drawn after a wrong one', () => {
  const lines = readLog('a\n@unit 1\nb\n@cell 0 0\n@unit 7\n@cell 0 0\n@unit\n@cell 0 0', 2);
  expect(lines.map(({ place }) => place)).toEqual([null, 1, 1, 1, null, null, null, null]);
  expect(lines.flatMap(({ mark }, index) => (mark?.kind === 'cell' ? index : []))).toEqual([3, 7]);
});

test('shapes past the limit are one problem', () => {
  const lines = readLog('@cell 0 0\n'.repeat(DRAWING_LIMITS.shapes + 50), 0);
  expect(lines.filter(({ mark }) => mark)).toHaveLength(DRAWING_LIMITS.shapes);
  expect(lines.filter(({ problem }) => problem)).toHaveLength(1);
});

test('a layer holds for the shapes that follow, whichever unit they are about', () => {
  const lines = readLog('@cell 0 0\n@layer my plan\n@unit 1\n@cell 0 0\n@layer\n@cell 0 0', 2);
  expect(lines.filter(({ mark }) => mark.kind === 'cell').map(({ layer }) => layer)).toEqual([
    undefined,
    'my plan',
    undefined,
  ]);
});

test('where no units are known, a bot may have a board and number its options, but not draw around a unit', () => {
  expect(readLog('@board 4 3 10 20 400 300\n@unit 5\n@option 1 A\n@cell 0 0', 0)).toMatchObject([
    { mark: { width: 4, height: 3, area: { x: 10, y: 20, width: 400, height: 300 } } },
    { place: 5 },
    { place: 5, mark: { kind: 'option' } },
    { problem: expect.stringContaining('does not know where units are') },
  ]);
});

test('the remarks of a log are its marks without the shapes', () => {
  const line = fc.constantFrom(
    '@unit 1',
    '@unit 9',
    '@unit',
    '@option 1 A',
    '@options 2',
    '@flag x',
    '@heat 0 0 1',
    'text',
    '[5 characters left out]',
  );
  fc.assert(
    fc.property(fc.array(line), fc.constantFrom('\n', '\r\n'), (lines, ending) => {
      const log = lines.join(ending);
      expect(readNonShapes(log, 2)).toEqual(readLog(log, 2).filter(({ mark }) => mark && !('at' in mark)));
    }),
    { seed: 1 },
  );
});

test('any marked line is either read or a problem', () => {
  const word = fc.oneof(fc.string(), fc.double().map(String), fc.constantFrom('0', '1', 'red', '#123'));
  const kind = fc.constantFrom(
    'unit',
    'cell',
    'label',
    'arrow',
    'value',
    'path',
    'circle',
    'heat',
    'layer',
    'board',
    'option',
    'flag',
  );
  fc.assert(
    fc.property(kind, fc.array(word, { maxLength: 6 }), (name, words) => {
      const { mark, problem } = one(`@${name} ${words.join(' ')}`);
      expect(Boolean(mark)).not.toBe(Boolean(problem));
    }),
    { seed: 1, numRuns: 500 },
  );
});
