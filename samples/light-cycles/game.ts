// The file to give to --game: the rules, and their scene.
import { registerScene } from 'botreel';
import { ahead, type Cell, type CycleEvent, type CycleRules, type Grid, lightCycles } from './rules.ts';

const FLOORS = { dark: { tile: '#0d1424', line: '#1c2a48' }, light: { tile: '#f4f7fc', line: '#d3dcec' } };

/** A wide faint stroke under a narrow bright one reads as neon. */
const STROKES = [
  { width: 0.8, alpha: 0.18 },
  { width: 0.34, alpha: 1 },
];

registerScene<CycleRules, Grid, CycleEvent>(lightCycles.id, {
  turnSeconds: 0.15,
  drawTurn(kit) {
    const { width, height, units } = kit.board;
    const paintFloor = (context: CanvasRenderingContext2D): void => {
      context.fillStyle = FLOORS[kit.theme].line;
      context.fillRect(-0.5, -0.5, width, height);
      context.fillStyle = FLOORS[kit.theme].tile;
      for (let cell = 0; cell < width * height; cell++) {
        context.fillRect((cell % width) - 0.47, Math.floor(cell / width) - 0.47, 0.94, 0.94);
      }
    };
    kit.layers.floor.addChild(kit.sprite('floor', paintFloor, { x: -0.5, y: -0.5, width, height }));

    for (const rider of units) {
      const color = kit.colors[rider.id]!;
      const event = kit.events.find(({ unit }) => unit === rider.id);
      const wall = kit.layers.ground.addChild(new kit.pixi.Graphics());
      const bike = kit.figure(rider);
      bike.addChild(new kit.pixi.Graphics().roundRect(-0.36, -0.36, 0.72, 0.72, 0.16).fill(color));
      bike.addChild(
        new kit.pixi.Graphics().rect(-0.16, -0.16, 0.32, 0.32).fill(rider.hp > 0 ? '#ffffff' : '#000000'),
      );

      const [x, y] = event ? ahead([rider.x, rider.y], event.direction) : [rider.x, rider.y];
      const ride = (progress: number): void => {
        bike.position.set(rider.x + (x - rider.x) * progress, rider.y + (y - rider.y) * progress);
        const path: Cell[] = [...rider.trail, [bike.x, bike.y]];
        wall.clear();
        for (const stroke of STROKES)
          wall.poly(path.flat(), false).stroke({ ...stroke, color, cap: 'square' });
      };
      kit.during([0, 1], (progress) => ride(event?.type === 'ride' ? progress : 0));
      if (event?.type === 'crash') {
        kit.effects.sparks([0, 1], { x, y }, color, 2.5);
        kit.effects.ring([0, 1], { x, y }, color, 2);
      }
    }
  },
});
