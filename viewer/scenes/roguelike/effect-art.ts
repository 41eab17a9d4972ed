import { noise, polygon } from '../../render/brush.ts';
import { fade } from '../../render/theme.ts';
import { GOLD, STEEL, WOOD } from './figure-art.ts';
import { blob, type Pen, WHITE } from './pen.ts';

// Everything here points east.

export const HURT = '#ff2d55';
/** By attack id. */
export const ATTACK_COLORS = ['#bfe0ff', GOLD, '#ff7a2e', '#8f7bff'];

export function paintSlash(pen: Pen): void {
  pen.part(
    blob(20, -72, 20, -72, 92, -46, 112, 0, 92, 46, 20, 72, 20, 72, 66, 32, 74, 0, 66, -32),
    '#e8f4ff',
    -70,
    250,
  );
}

export function paintSpear(pen: Pen): void {
  pen.rod(WOOD, 7, -80, 0, 0, 0);
  pen.part(polygon(-12, 0, 0, -13, 38, 0, 0, 13), GOLD, -10, 20);
}

export function paintArrow(pen: Pen): void {
  pen.rod(STEEL, 4, -45, 0, 10, 0);
  pen.part(polygon(6, -9, 28, 0, 6, 9), HURT);
}

export function paintComet(pen: Pen, color: string): void {
  pen.light(0, 0, 62, color, 0.7);
  pen.flat(blob(32, -24, 32, 24, -14, 28, -95, 0, -95, 0, -14, -28), color);
  pen.flat(blob(21, -14, 21, 14, -8, 16, -50, 0, -50, 0, -8, -16), '#fffbe0');
}

/** From 0, 0 to `length` cells east of it. */
export function paintLightning(pen: Pen, length: number): void {
  const kinks = Math.ceil(length * 3);
  const points = Array.from({ length: kinks + 1 }, (_, kink) => [
    (100 * length * kink) / kinks,
    kink % kinks === 0 ? 0 : (kink % 2 ? 1 : -1) * (6 + 20 * noise(kink)),
  ]).flat();
  pen.line(fade(ATTACK_COLORS[3]!, 0.35), 36, ...points);
  pen.line(ATTACK_COLORS[3]!, 18, ...points);
  pen.line(WHITE, 7, ...points);
}

export function paintCross(pen: Pen): void {
  pen.rod(HURT, 15, -24, -24, 24, 24, 0, 0, 24, -24, -24, 24);
}
