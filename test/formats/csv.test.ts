import { expect, test } from 'vitest';
import { csvRow } from '../../formats/csv.ts';

test('text that a spreadsheet would run stays text, and numbers stay numbers', () => {
  expect(csvRow(['=1+1', '+a', '-a', '@a', ' =a', -1, -5n, null, 'a-b'])).toBe(
    "'=1+1,'+a,'-a,'@a,' =a,-1,-5,,a-b\r\n",
  );
});

test('quotes, separators and line breaks stay within their cell', () => {
  expect(csvRow(['a"b', 'a,b', 'a;=b', 'a\nb', 'a\r\x1b'])).toBe(
    '"a""b","a,b","a;=b","a\nb",a\\x0d\\x1b\r\n',
  );
});
