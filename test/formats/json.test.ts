import { expect, test } from 'vitest';
import { roguelike } from '../../engine/games/roguelike/game.ts';
import { firstJsonObject, parseJson } from '../../formats/json.ts';
import { examineMapFile } from '../../formats/roguelike/test-case.ts';
import { readRulesFile } from '../../formats/settings.ts';

test.each([
  ['{\n  "a": 1,\n}', 'line 2, column 9. Remove this last comma.'],
  ['{\r\n"a": [1, 2,],\r\n"b": 3}', 'line 2, column 11. Remove this last comma.'],
  ['{\n"a": 1\n"b": 2\n}', 'line 3, column 1. A comma is missing'],
  ['{\n"a" 1}', 'line 2, column 5. A colon is missing'],
  ["{\n'a': 1}", 'line 2, column 1. Use straight quotes'],
  ['{\n“a”: 1}', 'line 2, column 1. Use straight quotes'],
  ['{\n// why\n"a": 1}', 'line 2, column 1. Remove the comment.'],
  ['{"a": "one\ntwo"}', 'line 1, column 7. This string does not end on its line.'],
  ['{"a": "C:\\maps", "b": 1}', 'line 1, column 7. This string has an unknown escape.'],
  ['{"a": True}', 'line 1, column 7. "True" does not belong here.'],
  ['{"a": [1, 2', 'cut short'],
  ['{"a": "ab', 'cut short'],
])('the mistake in %j is named with its place', (text, message) => {
  expect(() => parseJson(text, 'It')).toThrow(message);
  expect(() => firstJsonObject(text, 'It')).toThrow(message);
});

test('lines count from the start of the file, also with text before the object', () => {
  expect(() => firstJsonObject('// A demo\nexport const demo = {\n"a": 1,};', 'It')).toThrow(
    'line 3, column 7',
  );
});

test('a rules file may have comments and last commas, and its other mistakes keep their place', () => {
  expect(readRulesFile('// short\n{ "turns": 5, }')).toEqual({ turns: 5 });
  expect(() => readRulesFile('/* a\nb */ {\n"turns": 5 "width": 9 }')).toThrow('line 3, column 12');
  expect(() => readRulesFile('\nturns: 5')).toThrow('none starts on line 2');
});

test('a test case with a last comma, or in YAML, is not taken for a broken map', () => {
  const examine = (text: string) => () => examineMapFile(text, roguelike.rules);
  expect(examine('{\n"testIn": "#",\n}')).toThrow('line 2, column 14. Remove this last comma.');
  expect(examine('title:\n  2: Maze\ntestIn: |\n  ####\n')).toThrow('YAML, with testIn on line 3');
  expect(examine('---\n- testIn: "####"\n')).toThrow('YAML, with testIn on line 2');
});
