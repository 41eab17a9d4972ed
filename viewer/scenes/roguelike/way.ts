import { heroOf } from '../../../engine/games/roguelike/board.ts';
import { plannedWay } from '../../../engine/games/roguelike/planned-way.ts';
import { placed } from '../../render/effects.ts';
import { fade, mix } from '../../render/theme.ts';
import { drawing, type RogueKit } from './beats.ts';
import { INK, type Pen, WHITE } from './pen.ts';

/** The way fades over this many steps, down to `FAINTEST`, so that the next ones stand out where it crosses itself. */
const CLEAR_STEPS = 40;
const FAINTEST = 0.4;
const STEP_AREA = { x: -0.05, y: -0.2, width: 1.1, height: 0.4 };

function paintStep(pen: Pen, color: string): void {
  pen.line(fade(color, 0.55), 6, 3, 0, 97, 0);
  pen.line(color, 8, 44, -11, 57, 0, 44, 11);
}

export function drawWay(kit: RogueKit): void {
  const color = kit.theme === 'dark' ? mix(kit.colors[0]!, WHITE, 0.45) : mix(kit.colors[0]!, INK, 0.15);
  const way = [heroOf(kit.board), ...plannedWay(kit.recording, kit.position)];
  const drawn = new Set<string>();
  way.slice(1).forEach((to, step) => {
    const from = way[step]!;
    // Where the way comes back on itself, only the first passing shows.
    const edge = `${from.x + to.x} ${from.y + to.y}`;
    if (drawn.has(edge)) return;
    drawn.add(edge);
    const arrow = drawing(kit, 'way', (pen) => paintStep(pen, color), STEP_AREA);
    arrow.rotation = Math.atan2(to.y - from.y, to.x - from.x);
    arrow.alpha = Math.max(FAINTEST, 1 - step / CLEAR_STEPS);
    kit.layers.ground.addChild(placed(arrow, from));
  });
}
