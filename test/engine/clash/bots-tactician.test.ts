import { expect, test } from 'vitest';
import { maker } from './opponents/roster.ts';
import { commandsIn } from './opponents/scene.ts';

// The command is that of the first of its robots, row by row.
test.each([
  ['guards when nothing is near', '10', 'GUARD'],
  ['attacks the weaker of two neighbours', '-8 10 -6\n . 10 10', 'ATTACK RIGHT'],
  ['attacks the neighbour that a friend is fighting', '-6 10 -8 10', 'ATTACK RIGHT'],
  ['steps up to an enemy that a friend is fighting', '10 . -10\n. . 10', 'MOVE RIGHT'],
  ['picks a fight with a weaker enemy', '10 . -6', 'MOVE RIGHT'],
  ['attacks the cell that an enemy must step into', '10 . -10', 'ATTACK RIGHT'],
  ['retreats when outnumbered', '. -10 .\n-10 10 -10', 'MOVE DOWN'],
  ['retreats when frail', '. -10 .\n. 3 .\n', 'MOVE DOWN'],
  ['guards when frail and cornered', '. -10 .\n-10 3 -10\n. -10 .', 'GUARD'],
  ['explodes to destroy two for one', '-3 . -3\n. 2 .', 'SELFDESTRUCTION'],
  ['does not explode when friends would pay for it', '-3 . -3\n. 2 .\n3 . 3', 'MOVE DOWN'],
])('the tactician %s', (_, drawing, command) => {
  expect(commandsIn(drawing, maker('tactician')())[0]).toBe(command);
});
