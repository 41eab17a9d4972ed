import type { PotionKind } from '../../../engine/games/roguelike/board.ts';
import { circle, polygon, rounded, type Shape } from '../../render/brush.ts';
import { GOLD, WOOD } from './figure-art.ts';
import { blob, INK, mirrored, type Pen, WHITE } from './pen.ts';

export const POTION_COLORS = { health: '#ff4d79', magic: '#3f8cff', damage: '#ff7f1f', score: GOLD };
export const EXIT_COLOR = '#4df0a6';

/** Each kind has its own bottle and its own sign. */
const BOTTLES: Record<PotionKind, { bottle: Shape; sign(pen: Pen): void }> = {
  health: {
    bottle: circle(0, 11, 27),
    sign(pen) {
      pen.line(WHITE, 9, -11, 11, 11, 11);
      pen.line(WHITE, 9, 0, 0, 0, 22);
    },
  },
  magic: {
    bottle: polygon(...mirrored(8, -18, 31, 30, 27, 37)),
    sign: (pen) => pen.patch(WHITE, ...mirrored(0, 1, 4, 14, 15, 18, 4, 22, 0, 33)),
  },
  damage: {
    bottle: rounded(-19, -17, 38, 55, 7),
    sign(pen) {
      for (const y of [-4, 13]) pen.line(WHITE, 7, -10, y + 11, 0, y, 10, y + 11);
    },
  },
  score: {
    bottle: polygon(...mirrored(19, -15, 34, 4, 0, 40)),
    sign(pen) {
      pen.patch('#fff3b8', ...mirrored(8, -15, 14, 4, 0, 38));
      pen.line('#b87a00', 2.5, -32, 4, 32, 4);
    },
  },
};

export function paintPotion(pen: Pen, kind: PotionKind): void {
  const { bottle, sign } = BOTTLES[kind];
  pen.light(0, 8, 64, POTION_COLORS[kind], 0.5);
  pen.shadow(22);
  pen.part(rounded(-7, -38, 14, 14, 3), WOOD);
  pen.part(rounded(-9, -27, 18, 18, 2), '#dcecff');
  pen.part(bottle, POTION_COLORS[kind], -20, 50);
  sign(pen);
}

/** An arch, with stairs that lead up into daylight. */
export function paintExit(pen: Pen): void {
  const arch = (half: number, top: number): Shape =>
    blob(...mirrored(half, top, half, 20, half, 44, half, 44));
  pen.light(0, 0, 125, EXIT_COLOR, 0.55);
  pen.part(arch(46, -56), '#aab3c9');
  pen.part(arch(30, -40), EXIT_COLOR, -10, 90);
  pen.light(0, -10, 30, WHITE, 1);
  for (const y of [14, 25, 36]) pen.line('#0d6b4a', 5, -8 - y / 2, y, 8 + y / 2, y);
  pen.bothSides(() => {
    for (const y of [-8, 18]) pen.line(INK, 2.5, 33, y, 46, y);
    pen.line(INK, 2.5, 20, -35, 28, -46);
  });
}

export function paintBar(pen: Pen, share: number, color: string): void {
  pen.line(INK, 17, -33, 0, 33, 0);
  pen.line('#57506b', 9, -33, 0, 33, 0);
  if (share > 0) pen.line(color, 9, -33, 0, -33 + 66 * share, 0);
}
