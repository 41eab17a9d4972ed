import { clamp } from '../../../engine/replay/position.ts';
import type { Area } from '../../../formats/drawn/model.ts';
import type { Context } from './canvas.ts';
import { type Matrix, snapped } from './matrix.ts';
import type { Item } from './stage.ts';

/** Those with an inside, which a line lacks. */
export function hasOutline({ entity: { kind } }: Item): boolean {
  return kind === 'rect' || kind === 'circle' || kind === 'polygon';
}

function around(points: readonly number[], margin: number): Area {
  const [xs, ys] = [0, 1].map((axis) => points.filter((_, index) => index % 2 === axis)) as [
    number[],
    number[],
  ];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

export function shapeArea({ entity: { kind }, values }: Item): Area {
  const { x, y, x2, y2, width, height, radius, points, strokeWidth } = values;
  if (kind === 'line') return around([0, 0, x2 - x, y2 - y], strokeWidth / 2);
  if (kind === 'circle') return around([0, 0], Math.abs(radius));
  return around(kind === 'rect' ? [0, 0, width, height] : points, 0);
}

/** Makes the shape the context's path. With `matrix`, which takes it to pixels, a plain rectangle gets sharp edges. */
export function traceShape(context: Context, item: Item, matrix?: Matrix): void {
  const { kind } = item.entity;
  const { x, y, x2, y2, radius, points, strokeWidth } = item.values;
  context.beginPath();
  if (kind === 'rect') {
    const isPlain = matrix && radius <= 0 && strokeWidth <= 0 && !item.isMoving;
    const area = isPlain ? snapped(shapeArea(item), matrix) : shapeArea(item);
    if (radius > 0) context.roundRect(area.x, area.y, area.width, area.height, radius);
    else context.rect(area.x, area.y, area.width, area.height);
  } else if (kind === 'circle') {
    context.arc(0, 0, Math.abs(radius), 0, 2 * Math.PI);
    context.closePath();
  } else {
    const corners = kind === 'line' ? [0, 0, x2 - x, y2 - y] : points;
    for (let at = 0; at + 1 < corners.length; at += 2)
      context[at ? 'lineTo' : 'moveTo'](corners[at]!, corners[at + 1]!);
    if (kind === 'polygon') context.closePath();
  }
}

export function paintShape(context: Context, item: Item, matrix: Matrix, alpha: number): void {
  const { fill, fillAlpha, stroke, strokeWidth, strokeAlpha } = item.values;
  traceShape(context, item, matrix);
  if (hasOutline(item) && fillAlpha > 0) {
    context.globalAlpha = clamp(alpha * fillAlpha, 0, 1);
    context.fillStyle = fill;
    context.fill();
  }
  if (strokeWidth > 0 && strokeAlpha > 0) {
    context.globalAlpha = clamp(alpha * strokeAlpha, 0, 1);
    context.strokeStyle = stroke;
    context.lineWidth = strokeWidth;
    context.lineJoin = 'miter';
    context.stroke();
  }
}
