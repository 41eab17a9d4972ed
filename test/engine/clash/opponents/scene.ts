import { clash } from '../../../../engine/games/clash/game.ts';

/**
 * A referee for a board drawn as rows of numbers: positive for player 0's HP, negative for player 1's, and
 * a dot for an empty cell. Ids go row by row.
 */
export function scene(drawing) {
  const units = [];
  drawing
    .trim()
    .split('\n')
    .forEach((row, y) => {
      row
        .trim()
        .split(/ +/)
        .map(Number)
        .forEach((hp, x) => {
          if (hp) units.push({ id: units.length, player: Number(hp < 0), x, y, hp: Math.abs(hp) });
        });
    });
  const { width, height } = clash.rules;
  const from = { board: { width, height, units }, position: 0 };
  return clash.createReferee({ rules: clash.rules, seed: 1n, from });
}

/** Player 0's commands for the next turn, in the order of the drawing. */
export function commandsIn(drawing, decide) {
  const referee = scene(drawing);
  const [ids] = referee.begin();
  const lines = decide(referee.view(0));
  return ids.toSorted((a, b) => a - b).map((id) => lines[ids.indexOf(id)]);
}
