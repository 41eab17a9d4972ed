import { expect, test } from 'vitest';
import { clash } from '../../../engine/games/clash/game.ts';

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

test('a view that hides something is written as it shows itself, whatever kind of array it gives', () => {
  const referee = clash.createReferee({ rules: { ...clash.rules, width: 4, height: 4 }, seed: 1n });
  referee.begin();
  const view = referee.view(0);
  const truth = clash.protocol.writeInput(view, true);
  const square = view.square.bind(view);
  view.square = (robot) => Int8Array.from(square(robot), (hp) => Math.max(hp, -1));
  expect(truth).toContain('-10');
  expect(clash.protocol.writeInput(view, true)).toBe(truth.replaceAll('-10', '-1'));
});
