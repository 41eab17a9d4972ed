import { circle, polygon, rounded } from '../../render/brush.ts';
import { blob, INK, mirrored, type Pen, WHITE } from './pen.ts';

export const STEEL = '#d5deef';
export const GOLD = '#ffc933';
export const WOOD = '#b9793e';
const BONE = '#efe9d8';

/** By type. Each monster also has an outline of its own, so colour is never the only clue. */
export const MONSTER_COLORS = ['', '#7ddc3c', '#c9863f', BONE, '#a565f0', '#5fe0d8', '#ee3b3b'];

export function paintHero(pen: Pen, color: string): void {
  pen.shadow(32);
  pen.bothSides(() => pen.part(rounded(4, 26, 14, 16, 5), '#7f8db0'));
  pen.part(blob(...mirrored(18, -6, 26, 14, 22, 34, 22, 34)), color, -5, 40);
  pen.rod(WHITE, 8, 36, 12, 41, -36);
  pen.rod(GOLD, 6, 26, 12, 47, 14);
  pen.part(blob(-6, -36, -8, -60, 16, -62, 28, -44, 28, -44, 10, -46, 8, -36), color, -60, -30);
  pen.part(rounded(-24, -43, 48, 47, 20), STEEL, -45, 10);
  pen.line(INK, 9, -14, -20, 14, -20);
  pen.line(INK, 7, 0, -20, 0, -6);
  pen.bothSides(() => pen.dot(9, -20, 3, '#9fe8ff'));
  pen.part(blob(-47, -2, -47, -2, -13, -2, -13, -2, -13, 26, -30, 38, -30, 38, -47, 26), GOLD, -5, 40);
  pen.line(color, 7, -30, 6, -30, 26);
  pen.line(color, 7, -38, 13, -22, 13);
}

/** Lets the eye find the hero at once, however small the board. */
export function paintHalo(pen: Pen, color: string): void {
  pen.light(0, 0, 120, color, 0.6);
  pen.light(0, 0, 75, WHITE, 0.55);
}

export function paintGrave(pen: Pen): void {
  pen.shadow(38);
  pen.part(blob(...mirrored(28, -44, 28, -4, 28, 38, 28, 38)), '#a9b0c2');
  pen.line(INK, 7, 0, -20, 0, 18);
  pen.line(INK, 7, -12, -7, 12, -7);
}

function slime(pen: Pen, color: string): void {
  pen.part(blob(...mirrored(0, -32, 22, -20, 36, 6, 50, 38, 14, 38)), color, -30, 40);
  pen.line('#ffffffb0', 6, -21, -4, -12, -15);
  pen.bothSides(() => {
    pen.dot(13, 11, 10, WHITE);
    pen.dot(12, 13, 5.5, INK);
  });
}

function orc(pen: Pen, color: string): void {
  pen.rod(WOOD, 5, 38, 36, 40, -36);
  pen.part(blob(38, -36, 38, -36, 57, -46, 57, -46, 63, -24, 55, -6, 55, -6, 38, -16), STEEL);
  pen.part(rounded(-33, 4, 66, 35, 13), '#6b4a3a');
  pen.bothSides(() => pen.part(polygon(22, -22, 40, -30, 28, -2), color));
  pen.part(rounded(-27, -36, 54, 56, 20), color);
  pen.part(blob(...mirrored(24, -46, 29, -22, 29, -22)), '#6f7791');
  pen.line(INK, 5, -14, 9, 14, 9);
  pen.bothSides(() => {
    pen.patch(INK, 3, -11, 21, -18, 20, -4, 5, -4);
    pen.dot(13, -9, 3.5, GOLD);
    pen.patch(WHITE, 9, 12, 17, -3, 20, 12);
  });
}

function archer(pen: Pen, color: string): void {
  pen.rod(color, 6, -18, 38, -8, 18, 2, 38);
  pen.rod(color, 6, -8, 18, -8, 0);
  pen.rod(color, 6, -22, 12, 34, 4);
  pen.line(STEEL, 2.5, 24, -34, 24, 38);
  pen.rod(WOOD, 6, 24, -34, 38, -20, 44, 2, 38, 24, 24, 38);
  pen.part(rounded(-21, -14, 26, 17, 5), color);
  pen.part(rounded(-32, -46, 48, 40, 19), color, -45, 30);
  for (const x of [-18, 2]) pen.dot(x, -24, 7, INK);
  for (const x of [-12, -4]) pen.line(INK, 2.5, x, -6, x, 2);
}

function bat(pen: Pen, color: string): void {
  pen.bothSides(() =>
    pen.part(polygon(10, -8, 32, -32, 52, -16, 54, 12, 41, 1, 33, 16, 23, 5, 10, 16), color, -60, 20),
  );
  pen.part(polygon(...mirrored(5, -20, 15, -36, 18, -8, 13, 14, 0, 22)), color);
  pen.bothSides(() => {
    pen.dot(8, -7, 4.5, '#fff27a');
    pen.patch(WHITE, 2, 4, 9, 4, 5, 13);
  });
}

function wraith(pen: Pen, color: string): void {
  pen.light(0, 0, 66, color, 0.45);
  const robe = mirrored(
    0,
    -54,
    0,
    -54,
    25,
    -38,
    27,
    -8,
    48,
    10,
    48,
    10,
    29,
    14,
    33,
    42,
    33,
    42,
    15,
    24,
    0,
    46,
    0,
    46,
  );
  pen.part(blob(...robe), color, -60, 40);
  pen.flat(blob(...mirrored(0, -38, 19, -24, 17, 0, 0, 5)), INK);
  pen.bothSides(() => pen.patch(WHITE, 3, -15, 13, -22, 12, -11, 4, -10));
}

function dragon(pen: Pen, color: string): void {
  pen.bothSides(() => {
    pen.part(polygon(16, 0, 42, -46, 62, -22, 63, 16, 50, 4, 41, 22, 22, 18), '#b3203c');
    pen.line('#ff8f70', 3, 41, 14, 42, -38, 56, 0);
  });
  pen.part(blob(...mirrored(22, -8, 34, 30, 30, 43, 30, 43)), color);
  pen.flat(blob(...mirrored(14, 8, 18, 42, 18, 42)), GOLD);
  pen.bothSides(() => pen.part(polygon(8, -36, 28, -60, 23, -28), BONE));
  pen.part(polygon(...mirrored(14, -40, 28, -24, 24, -6, 14, 2, 12, 17)), color, -45, 30);
  pen.bothSides(() => {
    pen.patch(INK, 3, -15, 23, -27, 21, -10, 7, -8);
    pen.patch('#fff27a', 8, -14, 20, -21, 18, -12);
    pen.dot(6, 8, 2.8, INK);
  });
  pen.flat(circle(0, -31, 3), GOLD);
}

export function paintMonster(pen: Pen, type: number): void {
  pen.shadow(type === 4 ? 20 : 38);
  [slime, orc, archer, bat, wraith, dragon][type - 1]!(pen, MONSTER_COLORS[type]!);
}
