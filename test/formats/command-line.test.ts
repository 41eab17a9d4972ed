import { expect, test } from 'vitest';
import { joinWords, splitWords } from '../../formats/command-line.ts';

test.for([
  ['C:\\replays\\m.reel', 'C:\\replays\\m.reel'],
  ['4=MOVE UP', '"4=MOVE UP"'],
  ["it's & more", `"it's & more"`],
  ['a=1,b=2', '"a=1,b=2"'],
  ['my folder\\', '"my folder\\\\"'],
  ['"$(x)%PATH%`', '"??(x)?PATH??"'],
  ['', '""'],
])('for Windows, %s is written %s', ([word, written]) => {
  expect(joinWords([word], true)).toBe(written);
});

test('on Windows, a backslash is part of a path', () => {
  expect(splitWords('"my bots\\a.exe" b\\c', true)).toEqual(['my bots\\a.exe', 'b\\c']);
});
