import fc from 'fast-check';
import { expect, test } from 'vitest';
import { roguelike } from '../../engine/games/roguelike/game.ts';
import { boundsOf, tilesIn } from '../../viewer/render/layout.ts';
import { Camera, centreOf } from '../../viewer/story/camera.ts';
import { match, play } from './support.ts';
import { recordingOf } from '../support/matches.ts';

function cameraOn(replay) {
  const recording = recordingOf(replay);
  return new Camera(recording, { area: boundsOf(replay.header.board, false, 0.3), unitSize: 1 });
}

const square = { width: 720, height: 720 };
const dungeon = await play({ game: roguelike, bots: ['walker'] });

test.for([
  ['wraps', match],
  ['has edges', dungeon],
] as const)('on a board that %s, a close-up shows all of the action', ([, replay]) => {
  const camera = cameraOn(replay);
  const { width, height } = replay.header.board;
  const cell = fc.record({ x: fc.nat(width - 1), y: fc.nat(height - 1) });
  const canvas = fc.constantFrom(square, { width: 1080, height: 1240 }, { width: 1280, height: 560 });
  fc.assert(
    fc.property(fc.array(cell, { minLength: 1, maxLength: 3 }), canvas, (focus, size) => {
      const view = camera.view(camera.around(focus), 0, size);
      const shows = ({ x, y }) =>
        x - 0.49 >= view.x &&
        x + 0.49 <= view.x + view.width &&
        y - 0.49 >= view.y &&
        y + 0.49 <= view.y + view.height;
      for (const { x, y } of focus)
        expect(tilesIn(view, camera.bounds).some((tile) => shows({ x: x + tile.x, y: y + tile.y }))).toBe(
          true,
        );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a fight across the edge is one fight, in the middle of the picture', () => {
  const camera = cameraOn(match);
  const fight = (...columns: number[]) =>
    camera.view(camera.around(columns.map((x) => ({ x, y: 7 }))), 0, square);
  expect(fight(6, 7)).toEqual({ x: 2.5, y: 3, width: 8, height: 8, tiled: false });
  expect(fight(14, 0)).toEqual({ x: -4.5, y: 3, width: 8, height: 8, tiled: true });
});

test('it follows a unit across the edge by the short way', () => {
  const recording = recordingOf(match);
  const xOf = (unit: number, turn: number) => recording.boardAt(turn).units.find(({ id }) => id === unit)?.x;
  const [crossing] = match.turns.flatMap(({ turn, events }) =>
    events
      .filter(({ type, unit }) => type === 'move' && xOf(unit, turn - 1) === 14 && xOf(unit, turn) === 0)
      .map(({ unit }) => ({ turn, unit })),
  );
  expect(centreOf(cameraOn(match).view({ unit: crossing.unit }, crossing.turn - 0.75, square)).x).toBeCloseTo(
    14.25,
  );
});

test('only a lone hero who would be too small is followed', () => {
  expect(cameraOn(dungeon).hero(390)).toMatchObject({
    unit: dungeon.header.board.units.find(({ player }) => player === 0).id,
  });
  expect(cameraOn(dungeon).hero(1400)).toBeUndefined();
  expect(cameraOn(match).hero(200)).toBeUndefined();
});
