/** All that is drawn over a board, by notes, bots, the debugger or the player, and its one painter. */

import { clamp } from '../../engine/replay/position.ts';
import type { Shape } from '../../formats/replay/model.ts';
import type { Drawn } from './board-renderer.ts';
import { circle, fill, polygon, type Shape as Outline, stroke } from './brush.ts';
import { boundsOf, toCells, toPixels } from './layout.ts';
import type { Box, Point } from './scene.ts';
import { fade, INK, inkOn, THEME_COLORS } from './theme.ts';

/** Places are in the board's coordinates. Lengths are in units' widths, so that they suit a board of any size. */
export type BoardShape = {
  color?: string;
  opacity?: number;
  /** Times the usual thickness, or a label's size. */
  weight?: number;
  /** It moves with this unit's figure, if the scene has one. */
  unit?: number;
  /** How far a label is moved down. Of several, it takes the first that leaves it clear of other labels. */
  drops?: number[];
} & (
  | Shape
  | { kind: 'ring'; at: Point; radius: number; isDashed?: boolean }
  | { kind: 'frame'; at: Point; side: number }
  | { kind: 'brackets'; at: Point }
  /** Dims all but these cells. */
  | { kind: 'sight'; cells: readonly Point[] }
  | { kind: 'rulers' }
);

export interface Font {
  family: string;
  /** The smallest that can be read, in the canvas's pixels. */
  leastSize: number;
}

export const YELLOW = '#ffdd4a';
export const PLATE = fade(INK, 0.8);

interface Surface extends Drawn {
  context: CanvasRenderingContext2D;
  font: Font;
  bounds: Box;
  /** A unit's width in pixels. */
  unit: number;
  /** The pixels that labels have taken. */
  taken: Box[];
}

/** In pixels, once for each copy of the board that shows. On a board that wraps, what leaves at one edge comes in at the other. */
function copiesOf({ picture, layout, tiles, bounds }: Surface, points: Point[], reach = 0): Point[][] {
  const shifts = (axis: 'x' | 'y', side: number): number[] => {
    if (!picture.recording.game.wraps) return [0];
    const ends = points.flatMap((point) => [point[axis] - reach, point[axis] + reach]);
    const home = ends.map((end) => -side * Math.floor((end - bounds[axis]) / side));
    return [...new Set(tiles.flatMap((tile) => home.map((shift) => shift + tile[axis])))];
  };
  const down = shifts('y', bounds.height);
  return shifts('x', bounds.width).flatMap((dx) =>
    down.map((dy) => points.map(({ x, y }) => toPixels(layout, { x: x + dx, y: y + dy }))),
  );
}

function paintOutline({ context }: Surface, outline: Outline, color: string, width: number): void {
  stroke(context, outline, PLATE, 2.1 * width);
  stroke(context, outline, color, width);
}

function paintSquare(
  { context, unit }: Surface,
  { x, y }: Point,
  side: number,
  color: string,
  isFilled: boolean,
): void {
  const box = [x - (side * unit) / 2, y - (side * unit) / 2, side * unit, side * unit] as const;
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

function paintArrow(surface: Surface, from: Point, to: Point, color: string, weight: number): void {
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

function paintBrackets(surface: Surface, { x, y }: Point): void {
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

function paintSight(surface: Surface, cells: readonly Point[]): void {
  const { context, unit, picture, layout, tiles, bounds } = surface;
  const places = cells.flatMap((cell) => copiesOf(surface, [cell]).flat());
  context.beginPath();
  for (const { x, y } of new Map(places.map((at) => [`${at.x} ${at.y}`, at])).values())
    context.rect(x - unit / 2, y - unit / 2, unit, unit);
  context.fillStyle = fade('#7fa8ff', picture.theme === 'dark' ? 0.1 : 0.2);
  context.fill();
  for (const tile of tiles) {
    const { x, y } = toPixels(layout, { x: bounds.x + tile.x, y: bounds.y + tile.y });
    context.rect(x, y, bounds.width * layout.cell, bounds.height * layout.cell);
  }
  context.fillStyle = fade(THEME_COLORS[picture.theme].background, 0.55);
  context.fill('evenodd');
}

function labelSize({ font: { leastSize }, unit }: Surface, weight: number): number {
  return clamp(0.28 * weight * unit, Math.max(0.8, weight) * leastSize, 2 * leastSize);
}

/** On a plate, which reads on any floor. It stays on the canvas, and takes the first of the places that is free. */
function paintLabel(surface: Surface, text: string, places: Point[], color: string, weight: number): void {
  const { context, font, taken } = surface;
  const { canvas } = context;
  const size = labelSize(surface, weight);
  context.font = `600 ${size.toFixed(2)}px ${font.family}`;
  const [width, height] = [Math.min(canvas.width, context.measureText(text).width + 0.6 * size), 1.3 * size];
  const boxes = places.map(({ x, y }) => ({
    x: clamp(x - width / 2, 0, canvas.width - width),
    y: clamp(y - height / 2, 0, canvas.height - height),
    width,
    height,
  }));
  const isFree = (a: Box): boolean =>
    !taken.some(
      (b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
    );
  const box = (boxes.length > 1 && boxes.find(isFree)) || boxes[0]!;
  taken.push(box);
  fill(context, () => context.roundRect(box.x, box.y, width, height, 0.35 * size), color);
  context.fillStyle = inkOn(color);
  context.textAlign = 'center';
  context.direction = startsRightToLeft(text) ? 'rtl' : 'ltr';
  context.fillText(text, box.x + width / 2, box.y + size, width - 0.5 * size);
}

/** By its first letter, as in a page. */
export function startsRightToLeft(text: string): boolean {
  return /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u.test(text);
}

/** 1, 2, 5, 10, 20 and so on. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least)!;
}

/** Along the board's top and left edges, or the canvas's where those are out of sight. */
function paintRulers(surface: Surface): void {
  const { bounds, layout, picture } = surface;
  const [tiled, weight] = [picture.camera?.tiled, 0.7];
  const size = labelSize(surface, weight);
  const corner = tiled ? { x: 0, y: 0 } : toPixels(layout, bounds);
  const first = toCells(layout, { x: 0, y: 0 });
  const last = toCells(layout, { x: picture.width, y: picture.height });
  for (const axis of ['x', 'y'] as const) {
    const side = axis === 'x' ? bounds.width : bounds.height;
    const step = roundStep((size * (0.7 + 0.6 * String(side).length)) / layout.cell);
    for (let at = Math.ceil(first[axis] / step) * step; at < last[axis]; at += step) {
      if (!tiled && (at < 0 || at >= side)) continue;
      const pixel = toPixels(layout, { x: at, y: at })[axis];
      const place = { x: corner.x - size / 2, y: corner.y - size / 2, [axis]: pixel };
      paintLabel(surface, String(((at % side) + side) % side), [place], PLATE, weight);
    }
  }
}

function paintShape(surface: Surface, shape: BoardShape): void {
  const { context, unit, font, picture } = surface;
  const { color = shape.kind === 'label' ? '#ffffff' : YELLOW, weight = 1, opacity = 1, drops = [0] } = shape;
  context.globalAlpha = opacity;
  if (shape.kind === 'rulers') return paintRulers(surface);
  if (shape.kind === 'sight') return paintSight(surface, shape.cells);
  const place = (shape.unit !== undefined && surface.placeOf(shape.unit)) || shape.at;
  const points = shape.kind === 'arrow' ? [place, shape.to] : [place];
  const reach = shape.kind === 'frame' ? (shape.side * picture.scene.unitSize) / 2 : 0;
  for (const [at, to] of copiesOf(surface, points, reach) as [Point, Point][]) {
    const { x, y } = at;
    if (shape.kind === 'cell') paintSquare(surface, at, 0.92, color, true);
    else if (shape.kind === 'frame') paintSquare(surface, at, shape.side, color, false);
    else if (shape.kind === 'arrow') paintArrow(surface, at, to, color, weight);
    else if (shape.kind === 'brackets') paintBrackets(surface, at);
    else if (shape.kind === 'ring') {
      context.setLineDash(shape.isDashed ? [0.1 * unit, 0.18 * unit] : []);
      const width = weight * Math.max(0.055 * unit, font.leastSize / 8);
      paintOutline(surface, circle(x, y, shape.radius * unit), color, width);
      context.setLineDash([]);
      // Labels keep off the unit in a ring.
      surface.taken.push({ x: x - 0.2 * unit, y: y - 0.2 * unit, width: 0.4 * unit, height: 0.4 * unit });
    } else if (x >= 0 && y >= 0 && x <= picture.width && y <= picture.height) {
      const places = drops.map((drop) => ({ x, y: y + drop * unit }));
      paintLabel(surface, shape.text, places, color, weight);
    }
  }
}

/** Cells lie lowest, and words on top. Within a layer, later shapes cover earlier ones. */
const LAYERS: { kinds: BoardShape['kind'][]; endsAtEdges?: true }[] = [
  { kinds: ['cell'] },
  { kinds: ['arrow', 'frame', 'sight'], endsAtEdges: true },
  { kinds: ['ring', 'brackets'] },
  { kinds: ['rulers', 'label'] },
];

/** Paints over a picture of the board, on the same canvas. */
export function paintShapes(
  context: CanvasRenderingContext2D,
  drawn: Drawn,
  shapes: readonly BoardShape[],
  font: Font,
): void {
  const { layout, picture } = drawn;
  const { header, isContinuous, game } = picture.recording;
  const bounds = boundsOf(header.board, isContinuous);
  const surface = { ...drawn, context, font, bounds, unit: layout.cell * picture.scene.unitSize, taken: [] };
  const board = {
    ...toPixels(layout, bounds),
    width: bounds.width * layout.cell,
    height: bounds.height * layout.cell,
  };
  for (const { kinds, endsAtEdges } of LAYERS) {
    const layer = shapes.filter(({ kind }) => kinds.includes(kind));
    if (layer.length === 0) continue;
    const clip = drawn.window ?? (endsAtEdges && game.wraps ? board : undefined);
    context.save();
    context.resetTransform();
    context.globalCompositeOperation = 'source-over';
    if (clip) {
      context.beginPath();
      context.rect(Math.round(clip.x), Math.round(clip.y), Math.round(clip.width), Math.round(clip.height));
      context.clip();
    }
    for (const shape of layer) paintShape(surface, shape);
    context.restore();
  }
}
