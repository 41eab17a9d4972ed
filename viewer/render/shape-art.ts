/** How lines and areas over a board look. All is in pixels. */

import { circle, fill, line, polygon, type Shape as Outline, stroke } from './brush.ts';
import { boxInPixels, type Size } from './layout.ts';
import type { Box, Point } from './scene.ts';
import type { Surface } from './picture.ts';
import { PLATE, THEME_COLORS } from './theme.ts';

/** A finer grid has no lines. */
const LEAST_CELL = 4;

export function paintOutline({ context }: Surface, outline: Outline, color: string, width: number): void {
  stroke(context, outline, PLATE, 2.1 * width);
  stroke(context, outline, color, width);
}

export function paintSquare(
  { context, unit }: Surface,
  { x, y }: Point,
  { width: across, height: down }: Size,
  color: string,
  isFilled: boolean,
): void {
  const box = [x - across / 2, y - down / 2, across, down] as const;
  const { globalAlpha } = context;
  context.fillStyle = color;
  context.globalAlpha *= 0.25;
  if (isFilled) context.fillRect(...box);
  context.globalAlpha = globalAlpha;
  context.lineJoin = 'miter';
  for (const [style, width] of [
    [PLATE, 0.08],
    [color, 0.04],
  ] as const) {
    context.strokeStyle = style;
    context.lineWidth = width * unit;
    context.strokeRect(...box);
  }
}

export function paintArrow(surface: Surface, from: Point, to: Point, color: string, weight: number): void {
  const { context, font } = surface;
  const unit = Math.max(surface.unit, 2 * font.leastSize);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length === 0) return paintOutline(surface, circle(to.x, to.y, 0.2 * unit), color, 0.08 * unit);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const start = Math.min(0.28 * unit, 0.28 * length);
  const neck = length - Math.min(0.4 * unit * weight, 0.5 * length);
  const [shaft, head] = [0.06 * unit * weight, 0.21 * unit * weight];
  const corner = (along: number, across: number): number[] => [
    from.x + dx * along - dy * across,
    from.y + dy * along + dx * across,
  ];
  // A larger arrow behind it is its edge, at a fraction of what a stroke costs.
  for (const [edge, style] of [
    [0.035 * unit, PLATE],
    [0, color],
  ] as const) {
    const half = (side: number): number[][] => [
      corner(start - edge, side * (shaft + edge)),
      corner(neck - edge, side * (shaft + edge)),
      corner(neck - edge, side * (head + 1.7 * edge)),
    ];
    fill(
      context,
      polygon(...[...half(1), corner(length + 2.1 * edge, 0), ...half(-1).reverse()].flat()),
      style,
    );
  }
}

/** A line that starts at a dot, and ends in an arrow's head. */
export function paintPath(surface: Surface, points: Point[], color: string): void {
  const { context, unit, font } = surface;
  const width = Math.max(0.09 * unit, font.leastSize / 6);
  const [first, last] = [points[0]!, points.at(-1)!];
  const before = points.findLast(({ x, y }) => x !== last.x || y !== last.y);
  const angle = before ? Math.atan2(last.y - before.y, last.x - before.x) : 0;
  const barb = (turn: number): number[] => [
    last.x - 3 * width * Math.cos(angle + turn),
    last.y - 3 * width * Math.sin(angle + turn),
  ];
  const outline: Outline = () => {
    circle(first.x, first.y, width / 2)(context);
    context.moveTo(first.x, first.y);
    line(...points.flatMap(({ x, y }) => [x, y]))(context);
    if (!before) return;
    context.moveTo(...(barb(0.6) as [number, number]));
    line(last.x, last.y, ...barb(-0.6))(context);
  };
  paintOutline(surface, outline, color, width);
}

export function paintRange(surface: Surface, { x, y }: Point, radii: Size, color: string): void {
  const { context, unit, font, layout } = surface;
  const outline: Outline = () =>
    context.ellipse(x, y, radii.width * layout.cell, radii.height * layout.cell, 0, 0, 2 * Math.PI);
  paintOutline(surface, outline, color, Math.max(0.05 * unit, font.leastSize / 8));
}

export function paintGrid(
  { context, layout, picture, bounds }: Surface,
  area: Box,
  columns: number,
  rows: number,
): void {
  const colors = THEME_COLORS[picture.theme];
  const paint = (box: Box, color: string): void => {
    const { x, y, width, height } = boxInPixels(layout, box);
    context.fillStyle = color;
    context.fillRect(
      Math.round(x),
      Math.round(y),
      Math.max(1, Math.round(width)),
      Math.max(1, Math.round(height)),
    );
  };
  paint(bounds, colors.background);
  paint(area, colors.surface);
  const [across, down] = [area.width / columns, area.height / rows];
  if (Math.min(across, down) * layout.cell < LEAST_CELL) return;
  for (let column = 0; column <= columns; column++)
    paint({ ...area, x: area.x + column * across, width: 0 }, colors.line);
  for (let row = 0; row <= rows; row++) paint({ ...area, y: area.y + row * down, height: 0 }, colors.line);
}

export function paintBrackets(surface: Surface, { x, y }: Point): void {
  const { context, unit, picture } = surface;
  const [far, near] = [0.58 * unit, 0.26 * unit];
  const outline: Outline = () => {
    for (const across of [-1, 1]) {
      for (const down of [-1, 1]) {
        context.moveTo(x + across * far, y + down * near);
        context.lineTo(x + across * far, y + down * far);
        context.lineTo(x + across * near, y + down * far);
      }
    }
  };
  stroke(context, outline, THEME_COLORS[picture.theme].background, 0.15 * unit);
  stroke(context, outline, THEME_COLORS[picture.theme].text, 0.07 * unit);
}
