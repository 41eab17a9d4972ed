import { expect, test } from 'vitest';
import { examineMap, writeMap } from '../../../formats/roguelike/map.ts';
import { examineMapFile, writeTestCase } from '../../../formats/roguelike/test-case.ts';

const SIZE = { width: 6, height: 3 };
const CLEAN = '######\n#....#\n######\n0 1 1\n7 4 1\n';
const { map: clean } = examineMap(CLEAN, SIZE);

test.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['a byte order mark', `\uFEFF${CLEAN}`],
  ['blanks at both ends', CLEAN.replace(/^(.+)$/gm, '  $1 \t\u00a0')],
  ['empty lines', `\n${CLEAN.replaceAll('\n', '\n\n')}`],
  ['tabs', CLEAN.replaceAll(' ', '\t')],
  ['commas', CLEAN.replaceAll(' ', ', ')],
  ['comments', `// ####\n${CLEAN.replaceAll('\n', ' // a note\n//\n')}`],
  ["a spreadsheet's columns", CLEAN.replace(/#\n/g, '#;;\n').replace('0 1 1', 'type;x;y\n"0";"1";"1"')],
  ['a Markdown fence', `\`\`\`text\n${CLEAN}\`\`\`\n`],
])('a map with %s reads like a clean one', (_, text) => {
  expect(examineMapFile(text, SIZE)).toEqual({ map: clean, problems: [] });
});

test.each(['Level 1', '3 doors...', '# The end', '1', 'Łódź', '### Map ###'])('%j is a title', (title) => {
  const { map, problems } = examineMapFile(`${title}\n\n${CLEAN}`, SIZE);
  expect(problems).toEqual([]);
  expect(map).toEqual({ ...clean, title: title.replace(/^#+ /, '') });
});

test.each([
  ['7 4 1', '7 4 0', 5, 1, 'in a wall, at 4, 0'],
  ['7 4 1', '7 4 1\n0 2 1', 6, 1, 'two heroes; the first is on line 4'],
  ['7 4 1', '7 1 1', 5, 1, 'already holds the object on line 4'],
  ['7 4 1', '12 4 1', 5, 1, 'The type must be a whole number from 0 to 11'],
  ['7 4 1', '7 4  3', 5, 6, 'y must be a whole number from 0 to 2'],
  ['7 4 1', '7 4 1 exit', 5, 7, 'should be three numbers'],
  ['7 4 1\n', '', 4, 1, 'no exit'],
  ['0 1 1\n', '', 4, 1, 'no hero'],
  ['#....#', '#....', 2, 6, 'too short: it has 5 cells'],
  ['#....#', '#....##', 2, 7, 'too long'],
  ['#....#', '#.@..#', 2, 3, '"@" is neither floor'],
  ['#\n0', '#\n######\n0', 4, 1, 'has 4 rows, and needs 3'],
  [CLEAN, 'hello', 1, 1, 'no maze'],
])('%j as %j is a problem at line %i, column %i', (from, to, line, column, message) => {
  expect(examineMap(CLEAN.replace(from, to), SIZE).problems).toEqual([
    { line, column, message: expect.stringContaining(message) },
  ]);
});

test('a test case has the same map, and keeps its title and flags', () => {
  const json = JSON.stringify({
    title: { 1: 'Un', 2: 'One' },
    testIn: CLEAN,
    isTest: 'false',
    isValidator: 'true',
  });
  const { map, purpose } = examineMapFile(`\uFEFF${json}`, SIZE);
  expect(JSON.parse(writeTestCase(map, purpose))).toEqual({
    title: { 2: 'One' },
    testIn: CLEAN,
    isTest: false,
    isValidator: true,
  });
});

test.each(['Level 1', '1 2 3', '......', '{x}', 'two\nlines', 'a "testIn" here'])(
  'the title %j does not change the map that is written',
  (title) => {
    const { map, problems } = examineMapFile(writeMap({ ...clean, title }), SIZE);
    expect({ ...map, title: undefined, problems }).toEqual({ ...clean, problems: [] });
  },
);

test.each([
  ['{"title": "x"}', 'testIn in the test case is missing'],
  ['{"testIn": "", "isTest": "maybe"}', 'must be true or false'],
  ['{"testIn": "###', 'cut short'],
  ['[{"testIn": ""}, {"testIn": ""}]', 'several test cases'],
])('%s is refused', (text, message) => {
  expect(() => examineMapFile(text, SIZE)).toThrow(message);
});
