import { clamp } from '../../../engine/replay/position.ts';
import type { Area } from '../../../formats/drawn/model.ts';
import { hasOutline, NATURAL } from '../../../formats/drawn/properties.ts';
import type { Context, Images, Pixels } from './images.ts';
import { type Matrix, snapped } from './matrix.ts';
import type { Item } from './items.ts';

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
  if (hasOutline(item.entity.kind) && fillAlpha > 0) {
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

/** An image that is not there leaves the one before it. */
function imageOf({ entity, values, cycles }: Item, images: Images): string {
  if (entity.kind !== 'animation') return values.image;
  const { images: names, loop } = values;
  // Sums of frame times can fall a hair short of a whole image.
  const count = Math.floor(cycles * names.length + 1e-9);
  const index = loop ? count % names.length : Math.min(count, names.length - 1);
  return names.findLast((name, at) => at <= index && images.boxOf(name)) ?? '';
}

/** Of a sprite, tiles or an animation. Undefined while it has no image. */
export function spriteArea(item: Item, images: Images): Area | undefined {
  const box = images.boxOf(imageOf(item, images));
  if (!box) return undefined;
  const { anchorX, anchorY } = item.values;
  const { width: ownWidth, height: ownHeight } = item.entity.kind === 'animation' ? box : item.values;
  const [width, height] = [
    ownWidth === NATURAL ? box.width : ownWidth,
    ownHeight === NATURAL ? box.height : ownHeight,
  ];
  return { x: -anchorX * width, y: -anchorY * height, width, height };
}

/** Through the transform, because a negative width must mirror the image. */
function paintImage(context: Context, pixels: Pixels, { x, y, width, height }: Area): void {
  context.transform(width / pixels.width, 0, 0, height / pixels.height, x, y);
  context.drawImage(pixels, 0, 0);
}

function paintTiles(context: Context, pixels: Pixels, tile: Area, { x, y, width, height }: Area): void {
  const [across, down] = [tile.width / pixels.width, tile.height / pixels.height];
  context.transform(across, 0, 0, down, tile.x, tile.y);
  context.fillStyle = context.createPattern(pixels, 'repeat')!;
  context.fillRect((x - tile.x) / across, (y - tile.y) / down, width / across, height / down);
}

export function paintSprite(
  context: Context,
  item: Item,
  matrix: Matrix,
  images: Images,
  tint: string,
): void {
  const name = imageOf(item, images);
  const [box, area] = [images.boxOf(name), spriteArea(item, images)];
  if (!box?.area.width || !box.area.height || !area) return;
  const { tileX, tileY, tileScaleX, tileScaleY } = item.values;
  const smooth = item.entity.kind === 'animation' || item.values.smooth;
  const isTiled = item.entity.kind === 'tiles';
  const [across, down] = isTiled
    ? [tileScaleX, tileScaleY]
    : [area.width / box.width, area.height / box.height];
  const scale = Math.max(
    Math.abs(across) * Math.hypot(matrix[0], matrix[1]),
    Math.abs(down) * Math.hypot(matrix[2], matrix[3]),
  );
  if (!across || !down) return;
  const pixels = images.pixelsFor(name, tint, smooth ? scale : Infinity);
  const image = {
    x: area.x + box.area.x * across,
    y: area.y + box.area.y * down,
    width: box.area.width * across,
    height: box.area.height * down,
  };
  const sharp = (part: Area): Area => (item.isMoving ? part : snapped(part, matrix));
  context.imageSmoothingEnabled = smooth;
  if (isTiled) paintTiles(context, pixels, { ...image, x: area.x + tileX, y: area.y + tileY }, sharp(area));
  else paintImage(context, pixels, sharp(image));
}
