import type { Area } from '../../../formats/drawn/model.ts';
import { NATURAL } from '../../../formats/drawn/properties.ts';
import type { Context } from './canvas.ts';
import type { Images, Pixels } from './images.ts';
import { type Matrix, snapped } from './matrix.ts';
import type { Item } from './stage.ts';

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
