import type { Board } from '../../../formats/replay/model.ts';
import { circle, fill, line, linear, noise, radial, rounded, stroke } from '../../render/brush.ts';
import { fade, mix, type Theme } from '../../render/theme.ts';

export const MARGIN = 0.3;

const PALETTES = {
  dark: {
    frame: ['#3a4870', '#1d2542'],
    seam: '#0c1224',
    tiles: ['#19223d', '#1f2a49'],
    bevel: '#ffffff10',
    ink: '#7fa2ff',
    light: ['#7fa2ff1c', '#7fa2ff08', '#0206145c'],
  },
  light: {
    frame: ['#c3cde2', '#a3b0cc'],
    seam: '#c6cfe2',
    tiles: ['#e2e8f4', '#ecf0f9'],
    bevel: '#ffffffb0',
    ink: '#3d5490',
    light: ['#ffffff50', '#ffffff10', '#5268a024'],
  },
} as const;

type Palette = (typeof PALETTES)[Theme];
type Context = CanvasRenderingContext2D;

/** The arrows on the frame say that each row and column goes on at the other side. */
function paintFrame(context: Context, { width, height }: Board, palette: Palette): void {
  const edge = -0.5 - MARGIN;
  const outer = rounded(edge, edge, width + 2 * MARGIN, height + 2 * MARGIN, 0.34);
  fill(context, outer, linear(context, [0, 0, width * 0.3, height], ...palette.frame));
  const arrow = (x: number, y: number, dx: number, dy: number): void => {
    const [tip, wing] = [0.04, 0.09];
    const wingAt = (side: number): number[] => [x - dx * tip + dy * side, y - dy * tip + dx * side];
    const shape = line(...wingAt(-wing), x + dx * tip, y + dy * tip, ...wingAt(wing));
    stroke(context, shape, fade(palette.ink, 0.55), 0.035);
  };
  const out = 0.52 + MARGIN / 2;
  for (let x = 0; x < width; x++) {
    arrow(x, -out, 0, -1);
    arrow(x, height - 1 + out, 0, 1);
  }
  for (let y = 0; y < height; y++) {
    arrow(-out, y, -1, 0);
    arrow(width - 1 + out, y, 1, 0);
  }
  fill(context, rounded(-0.54, -0.54, width + 0.08, height + 0.08, 0.1), palette.seam);
}

function paintTile(context: Context, x: number, y: number, palette: Palette): void {
  const shade = ((x + y) % 2) * 0.55 + noise(x, y) * 0.45;
  fill(
    context,
    rounded(x - 0.475, y - 0.475, 0.95, 0.95, 0.08),
    mix(palette.tiles[0], palette.tiles[1], shade),
  );
  stroke(context, line(x - 0.4, y - 0.455, x + 0.4, y - 0.455), palette.bevel, 0.03);
  const fitting = noise(y, x, 1);
  const ink = fade(palette.ink, 0.1);
  if (fitting < 0.045) {
    for (const dy of [-0.15, 0, 0.15]) stroke(context, line(x - 0.2, y + dy, x + 0.2, y + dy), ink, 0.055);
  } else if (fitting < 0.14) {
    for (const dx of [-0.33, 0.33]) {
      for (const dy of [-0.33, 0.33]) fill(context, circle(x + dx, y + dy, 0.035), ink);
    }
  }
}

export function paintFloor(context: Context, board: Board, theme: Theme): void {
  const palette = PALETTES[theme];
  const { width, height } = board;
  paintFrame(context, board, palette);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) paintTile(context, x, y, palette);
  }
  const [x, y, side] = [(width - 1) / 2, (height - 1) / 2, Math.min(width, height)];
  stroke(context, circle(x, y, side * 0.167), fade(palette.ink, 0.07), 0.16);
  stroke(context, circle(x, y, side * 0.367), fade(palette.ink, 0.06), 0.05);
  const light = radial(context, [x, y, Math.hypot(width, height) / 2], ...palette.light);
  fill(context, rounded(-0.5, -0.5, width, height, 0.08), light);
}
