import { expect, test } from 'vitest';
import { clash } from '../../../engine/clash/game.ts';

test.for([1, 10, 99, 100, 1000])('the input spells out %i HP', (hp) => {
  const units = [
    { id: 0, player: 0, x: 2, y: 2, hp },
    { id: 1, player: 1, x: 4, y: 0, hp },
  ];
  const from = { board: { width: 15, height: 15, units }, position: 0 };
  const referee = clash.createReferee({ rules: clash.rules, seed: 1n, from });
  referee.begin();
  expect(clash.protocol.writeInput(referee.view(0), true)).toBe(
    `1\n0 0 0 0 -${hp}\n0 0 0 0 0\n0 0 ${hp} 0 0\n0 0 0 0 0\n0 0 0 0 0\n`,
  );
});
