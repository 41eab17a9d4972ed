// What a PIXI object draws by itself, as the shapes and texts of a drawn replay.

import type { Graphics, GraphicsData, IShape, Text } from 'pixi6';
import {
  ALIGNMENTS,
  BLENDS,
  combineColors,
  hexColor,
  type Kind,
  type Values,
} from '../../../formats/drawn/properties.ts';
import { type Pixi, pixelsOf } from './browser.ts';

/** In the coordinates of its object. */
export interface Part {
  kind: Kind;
  values: Values;
}

const ELLIPSE_CORNERS = 48;
const SHARPEST_MITRE = 0.1;

export function multiplyColors(a: string, b: string): string {
  return combineColors(a, b, (one, other) => (one * other) / 255);
}

export function blendOf({ blendMode }: { blendMode: number }): Values['blend'] {
  return BLENDS[blendMode] ?? 'normal';
}

function cornersOf(shape: IShape): number[] {
  if ('points' in shape) return shape.points;
  const { x, y } = shape;
  const { width, height } = 'width' in shape ? shape : { width: shape.radius, height: shape.radius };
  if (isBox(shape)) return [x, y, x + width, y, x + width, y + height, x, y + height];
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / ELLIPSE_CORNERS;
    return [x + width * Math.cos(angle), y + height * Math.sin(angle)];
  }).flat();
}

function isBox({ type }: IShape): boolean {
  const [rectangle, roundedRectangle] = [1, 4];
  return [rectangle, roundedRectangle].includes(type);
}

function reversed(points: readonly number[]): number[] {
  return points.map((_, at) => points[points.length - 2 - at + 2 * (at % 2)]!);
}

function isClockwise(points: readonly number[]): boolean {
  let area = 0;
  for (let at = 0; at < points.length; at += 2)
    area +=
      points[at]! * points[(at + 3) % points.length]! - points[(at + 2) % points.length]! * points[at + 1]!;
  return area > 0;
}

/** `margin` makes a box or a circle larger on all sides. */
export function outlineOf(shape: IShape, margin = 0): Part {
  const radius = 'radius' in shape && shape.radius > 0 ? Math.max(0, shape.radius + margin) : 0;
  if ('width' in shape && isBox(shape)) {
    const [width, height] = [shape.width + 2 * margin, shape.height + 2 * margin];
    return { kind: 'rect', values: { x: shape.x - margin, y: shape.y - margin, width, height, radius } };
  }
  if ('radius' in shape) return { kind: 'circle', values: { x: shape.x, y: shape.y, radius } };
  return { kind: 'polygon', values: { points: [...cornersOf(shape)] } };
}

/** A hole is a detour that runs the other way round. */
function filledArea({ shape, holes }: GraphicsData): Part {
  if (holes.length === 0) return outlineOf(shape);
  const outer = cornersOf(shape);
  const detours = holes.flatMap((hole) => {
    const corners = cornersOf(hole.shape);
    const inner = isClockwise(corners) === isClockwise(outer) ? reversed(corners) : corners;
    return [...outer.slice(0, 2), ...inner, ...inner.slice(0, 2), ...outer.slice(0, 2)];
  });
  return { kind: 'polygon', values: { points: [...outer, ...detours] } };
}

/** Moves a line to the left of the way that it runs, which is outwards if it runs clockwise. */
function shifted(points: number[], distance: number, isClosed: boolean): number[] {
  if (distance === 0) return points;
  const all = points.flatMap((x, at) => (at % 2 ? [] : { x, y: points[at + 1]! }));
  const corners = all.filter(({ x, y }, at) => {
    const next = all[isClosed ? (at + 1) % all.length : at + 1];
    return x !== next?.x || y !== next.y;
  });
  const normals = corners.slice(0, isClosed ? undefined : -1).map((from, at) => {
    const to = corners[(at + 1) % corners.length]!;
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    return { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
  });
  if (normals.length === 0) return points;
  return corners.flatMap(({ x, y }, at) => {
    const [a, b] = [normals.at(isClosed ? at - 1 : Math.max(0, at - 1))!, normals[at] ?? normals.at(-1)!];
    const reach = distance / Math.max(SHARPEST_MITRE, 1 + a.x * b.x + a.y * b.y);
    return [x + (a.x + b.x) * reach, y + (a.y + b.y) * reach];
  });
}

/** A drawn replay strokes closed shapes along their middle. So a stroke is moved, and an open line goes there and back. */
function strokedPath({ shape, lineStyle, fillStyle }: GraphicsData): Part {
  const margin = (lineStyle.alignment - 0.5) * lineStyle.width;
  if (!('points' in shape)) return outlineOf(shape, margin);
  // PIXI turns a polygon clockwise when it fills it.
  const side = fillStyle.visible && !isClockwise(shape.points) ? -1 : 1;
  const path = shifted(shape.points, side * margin, shape.closeStroke);
  const back = shape.closeStroke ? [] : reversed(path).slice(2, -2);
  return { kind: 'polygon', values: { points: [...path, ...back] } };
}

export function partsOfGraphics(graphics: Graphics): Part[] {
  const tinted = (color: number): string => multiplyColors(hexColor(color), hexColor(graphics.tint));
  const blend = blendOf(graphics);
  const styled = ({ kind, values }: Part, style: Values): Part => ({
    kind,
    values: { ...values, ...style, blend },
  });
  return graphics.geometry.graphicsData.flatMap((data) => {
    const { shape, fillStyle: fill, lineStyle: line, holes } = data;
    const parts: Part[] = [];
    if (fill.visible)
      parts.push(styled(filledArea(data), { fill: tinted(fill.color), fillAlpha: fill.alpha }));
    if (!line.visible || line.width <= 0) return parts;
    const stroke = {
      fillAlpha: 0,
      stroke: tinted(line.color),
      strokeWidth: line.width,
      strokeAlpha: line.alpha,
    };
    parts.push(
      ...[strokedPath(data), ...holes.map((hole) => outlineOf(hole.shape))].map((path) =>
        styled(path, stroke),
      ),
    );
    const hasRoundEnds = 'points' in shape && !shape.closeStroke && (line.cap as string) === 'round';
    for (const [x, y] of hasRoundEnds ? [shape.points, shape.points.slice(-2)] : []) {
      const end: Part = { kind: 'circle', values: { x, y, radius: line.width / 2 } };
      parts.push(styled(end, { fill: stroke.stroke, fillAlpha: line.alpha }));
    }
    return parts;
  });
}

/** One text for each line, since PIXI wraps and spaces them. Each keeps its alignment in a font of another width. */
export function partsOfText(pixi: Pixi, text: Text, readColor: (style: unknown) => string): Part[] {
  const style = text.style as InstanceType<Pixi['TextStyle']>;
  const { lines, width, height, lineHeight } = pixi.TextMetrics.measureText(text.text || ' ', style);
  const anchorX =
    lines.length > 1 ? Math.max(0, ALIGNMENTS.indexOf(style.align as 'left')) / 2 : text.anchor.x;
  const copy = (shift: { x: number; y: number }, colors: Values): Part[] =>
    lines.map((line, row) => ({
      kind: 'text',
      values: {
        x: (anchorX - text.anchor.x) * width + shift.x,
        y: row * lineHeight - text.anchor.y * height + shift.y,
        anchorX,
        text: line,
        size: pixelsOf(style.fontSize),
        font: String(style.fontFamily),
        weight: String(style.fontWeight),
        strokeWidth: style.strokeThickness,
        tint: hexColor(text.tint),
        blend: blendOf(text),
        ...colors,
      },
    }));
  const letters = copy({ x: 0, y: 0 }, { fill: readColor(style.fill), stroke: readColor(style.stroke) });
  if (!style.dropShadow) return letters;
  const { dropShadowAngle: angle, dropShadowDistance: distance, dropShadowAlpha: alpha } = style;
  const shade = readColor(style.dropShadowColor);
  const shift = { x: Math.cos(angle) * distance, y: Math.sin(angle) * distance };
  return [...copy(shift, { fill: shade, stroke: shade, alpha }), ...letters];
}
