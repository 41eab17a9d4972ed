import { clamp } from '../../../engine/replay/position.ts';
import { DRAWN_LIMITS } from '../../../formats/limits.ts';
import type { Area } from '../../../formats/drawn/model.ts';
import { type AllValues, hasOutline } from '../../../formats/drawn/properties.ts';
import type { Point } from '../../render/scene.ts';
import { AS_MASK, type Context, createContext, type Images, tintInPlace } from './images.ts';
import { boundsAfter, type Matrix, multiply, untransform } from './matrix.ts';
import { paintShape, paintSprite, shapeArea, spriteArea, traceShape } from './primitives.ts';
import type { Item } from './items.ts';
import type { Typesetter } from './text.ts';

const OPERATIONS: Record<AllValues['blend'], GlobalCompositeOperation> = {
  normal: 'source-over',
  add: 'lighter',
  multiply: 'multiply',
  screen: 'screen',
};

const SPARE_LAYERS = 16;

function isText({ entity: { kind } }: Item): boolean {
  return kind === 'text' || kind === 'bitmap-text';
}

function isShape(item: Item): boolean {
  return hasOutline(item.entity.kind) || item.entity.kind === 'line';
}

function blends({ values, children }: Item): boolean {
  return (values.blend ?? 'normal') !== 'normal' || children.some(blends);
}

function leavesOf(item: Item): Item[] {
  return item.entity.kind === 'group' ? item.children.flatMap(leavesOf) : [item];
}

/** Paints the items of a stage with the canvas API, and finds those under a point. */
export class Painter {
  /** Canvases for what has to be put together first. */
  private readonly spareLayers: Context[] = [];
  /** While a group is painted as a mask. Its members are then masked only by shapes, since one may name the group. */
  private isMasking = false;

  constructor(
    private readonly images: Images,
    private readonly typesetter: Typesetter,
  ) {}

  /** `view` takes the stage's coordinates to the context's pixels. */
  paint(context: Context, items: readonly Item[], view: Matrix, alpha = 1): void {
    for (const item of items) {
      const own = alpha * item.values.alpha;
      const { mask } = item;
      if (own <= 0) continue;
      if (!mask || (this.isMasking && !hasOutline(mask.entity.kind))) {
        this.paintUnmasked(context, item, view, own);
      } else if (hasOutline(mask.entity.kind)) {
        context.save();
        context.setTransform(...multiply(view, mask.matrix));
        traceShape(context, mask);
        context.clip();
        this.paintUnmasked(context, item, view, own);
        context.restore();
      } else {
        this.paintThrough(context, mask, item, view, own);
      }
    }
  }

  /** From bottom to top, with each group before what is in it. */
  itemsUnder(items: readonly Item[], point: Point): Item[] {
    return items.flatMap((item) => {
      const { mask, entity, values } = item;
      if (values.alpha <= 0 && entity.kind === 'group') return [];
      if (mask && !leavesOf(mask).some((leaf) => this.covers(leaf, point))) return [];
      const inner = this.itemsUnder(item.children, point);
      return inner.length > 0 || this.covers(item, point) ? [item, ...inner] : [];
    });
  }

  private covers(item: Item, point: Point): boolean {
    const area = this.areaOf(item);
    const { x, y } = untransform(item.matrix, point);
    const isWithin = (at: number, from: number, length: number): boolean =>
      (at - from) * (at - from - length) <= 0;
    if (!area || !isWithin(x, area.x, area.width) || !isWithin(y, area.y, area.height)) return false;
    if (!hasOutline(item.entity.kind)) return true;
    const context = createContext(1, 1);
    traceShape(context, item);
    return context.isPointInPath(x, y);
  }

  private areaOf(item: Item): Area | undefined {
    if (item.entity.kind === 'group') return undefined;
    if (isShape(item)) return shapeArea(item);
    return isText(item) ? this.typesetter.layoutOf(item)?.area : spriteArea(item, this.images);
  }

  private paintUnmasked(context: Context, item: Item, view: Matrix, alpha: number): void {
    const { entity, values, children } = item;
    if (entity.kind !== 'group') return this.paintLeaf(context, item, view, alpha, OPERATIONS[values.blend]);
    if (!values.flatten) return this.paint(context, children, view, alpha);
    context.save();
    context.setTransform(...multiply(view, item.matrix));
    context.beginPath();
    context.rect(0, 0, DRAWN_LIMITS.number, DRAWN_LIMITS.number);
    context.clip();
    // Flattening changes nothing unless the group is faded, or something in it blends.
    if (alpha >= 1 && !blends(item)) this.paint(context, children, view);
    else
      this.paintLayer(context, undefined, alpha, 'source-over', (layer) => this.paint(layer, children, view));
    context.restore();
  }

  private paintThrough(context: Context, mask: Item, item: Item, view: Matrix, alpha: number): void {
    const isGroup = mask.entity.kind === 'group';
    const area = this.areaOf(mask);
    if (!area && !isGroup) return;
    const bounds = area && boundsAfter(multiply(view, mask.matrix), area);
    this.paintLayer(context, bounds, 1, OPERATIONS[item.values.blend ?? 'normal'], (layer, corner) => {
      const shifted = multiply([1, 0, 0, 1, -corner.x, -corner.y], view);
      this.paintUnmasked(layer, item, shifted, alpha);
      this.paintLayer(layer, undefined, 1, 'destination-in', (stencil) =>
        isGroup
          ? this.paintGroupAsMask(stencil, mask, shifted)
          : this.paintLeaf(stencil, mask, shifted, 1, 'source-over', AS_MASK),
      );
    });
  }

  /** A flattened group masks like a sprite, and any other by the areas of its members. */
  private paintGroupAsMask(stencil: Context, group: Item, view: Matrix): void {
    if (group.values.flatten) {
      this.isMasking = true;
      this.paintUnmasked(stencil, group, view, 1);
      this.isMasking = false;
      return tintInPlace(stencil, AS_MASK);
    }
    Object.assign(stencil, { globalAlpha: 1, globalCompositeOperation: 'source-over', fillStyle: '#fff' });
    for (const leaf of leavesOf(group)) {
      const matrix = multiply(view, leaf.matrix);
      const area = this.areaOf(leaf);
      stencil.setTransform(...matrix);
      if (isShape(leaf))
        paintShape(stencil, { ...leaf, values: { ...leaf.values, fillAlpha: 1, strokeAlpha: 1 } }, matrix, 1);
      else if (area) stencil.fillRect(area.x, area.y, area.width, area.height);
    }
  }

  private paintLeaf(
    context: Context,
    item: Item,
    view: Matrix,
    alpha: number,
    operation: GlobalCompositeOperation,
    tint = item.values.tint,
  ): void {
    const matrix = multiply(view, item.matrix);
    if (matrix[0] * matrix[3] === matrix[1] * matrix[2]) return;
    context.setTransform(...matrix);
    context.globalCompositeOperation = operation;
    context.globalAlpha = Math.min(1, alpha);
    if (isShape(item)) paintShape(context, item, matrix, alpha);
    else if (isText(item)) this.typesetter.layoutOf(item)?.paint(context);
    else paintSprite(context, item, matrix, this.images, tint);
  }

  /**
   * Lets `fill` paint on an empty canvas that stands for the context, or for the part of it in `bounds`, which starts at
   * `corner`. That is then put on the context as one image.
   */
  private paintLayer(
    context: Context,
    bounds: Area | undefined,
    alpha: number,
    operation: GlobalCompositeOperation,
    fill: (layer: Context, corner: Point) => void,
  ): void {
    const { width, height } = context.canvas;
    const area = bounds ?? { x: 0, y: 0, width, height };
    const [x, y] = [clamp(Math.floor(area.x), 0, width), clamp(Math.floor(area.y), 0, height)];
    const [right, bottom] = [Math.ceil(area.x + area.width), Math.ceil(area.y + area.height)];
    const size = [Math.min(right, width) - x, Math.min(bottom, height) - y] as const;
    if (!(size[0] > 0 && size[1] > 0)) return;
    // Drawing a canvas copies all of it, so a small part gets a small one. Few sizes let them be used again.
    const roundUp = (side: number, most: number): number => Math.min(most, 2 ** Math.ceil(Math.log2(side)));
    const layer = this.emptyLayer(roundUp(size[0], width), roundUp(size[1], height));
    fill(layer, { x, y });
    context.resetTransform();
    context.globalAlpha = Math.min(1, alpha);
    context.globalCompositeOperation = operation;
    context.drawImage(layer.canvas, 0, 0, ...size, x, y, ...size);
    if (this.spareLayers.push(layer) > SPARE_LAYERS) this.spareLayers.shift();
  }

  private emptyLayer(width: number, height: number): Context {
    const index = this.spareLayers.findIndex(
      ({ canvas }) => canvas.width === width && canvas.height === height,
    );
    if (index < 0) return createContext(width, height);
    const layer = this.spareLayers.splice(index, 1)[0]!;
    layer.resetTransform();
    layer.clearRect(0, 0, width, height);
    return layer;
  }
}
