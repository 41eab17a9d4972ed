import { expect, test } from 'vitest';
import { table } from '../../cli/support/terminal.ts';

test('columns line up under wide characters and accents', () => {
  const rows = [
    ['Name', 'Wins'],
    ['機械人', 7],
    ['Zoe\u0308', 12],
    ['🤖', 0],
  ];
  expect(table(rows).split('\n')).toEqual([
    'Name    Wins',
    '機械人     7',
    'Zoe\u0308       12',
    '🤖         0',
  ]);
});
