// Reads PIXI's display tree, as it stands at one instant, into plain figures.

import colorString from 'color-string';
import type * as PIXI from 'pixi6';
import { hexColor, type Kind, type Values, WHITE } from '../../../formats/drawn/properties.ts';
import type { Pixi } from './browser.ts';
import { blendOf, multiplyColors, type Part, partsOfGraphics, partsOfText } from './shapes.ts';
import type { Textures } from './textures.ts';

/** A toggle's name, and the way that it must stand. */
export type Condition = readonly [name: string, on: boolean];

/** What one entity shows at one instant. */
export interface Figure {
  /** Tells it from its siblings, from one instant to the next. */
  key: unknown;
  kind: Kind;
  /** The same object for as long as nothing in it changes. */
  values: Values;
  children?: Figure[];
  /** In the coordinates of this figure's group. */
  mask?: Figure;
  toggle?: Condition;
  tooltip?: string;
}

export interface Tooltip {
  text: string;
  area: Part;
}

/** What was made of an object, and the inputs that it was made from. */
interface Memo<T> {
  inputs: unknown[];
  value: T;
}

const DEGREES = 180 / Math.PI;
const NO_PARTS: Figure[] = [];
const NO_VALUES: Values = {};

function remember<T>(memos: WeakMap<object, Memo<T>>, key: object, inputs: unknown[], make: () => T): T {
  const memo = memos.get(key);
  if (memo?.inputs.every((input, index) => input === inputs[index])) return memo.value;
  const value = make();
  memos.set(key, { inputs, value });
  return value;
}

/** Of a gradient, its first colour. */
function readColor(style: unknown): string {
  const [first] = [style].flat();
  const [red, green, blue] = colorString.get.rgb(String(first)) ?? [0, 0, 0];
  return hexColor(typeof first === 'number' ? first : (red! << 16) | (green! << 8) | blue!);
}

function tinted(figure: Figure, tint: string): Figure {
  if (tint === WHITE) return figure;
  const { kind, values, children } = figure;
  if (children) return { ...figure, children: children.map((child) => tinted(child, tint)) };
  const colors = kind === 'rect' || kind === 'circle' || kind === 'polygon' ? ['fill', 'stroke'] : ['tint'];
  const changed = (colors as 'tint'[]).map(
    (key) => [key, multiplyColors(values[key] ?? WHITE, tint)] as const,
  );
  return { ...figure, values: { ...values, ...Object.fromEntries(changed) } };
}

/** A part takes the place of the group that holds only it. */
function unwrapped(figure: Figure, place: PIXI.Matrix): Figure {
  const [only, ...others] = figure.children ?? [];
  if (!only || others.length > 0 || typeof only.key !== 'number' || only.children) return figure;
  const { x, y } = place.apply({ x: only.values.x ?? 0, y: only.values.y ?? 0 });
  return { ...only, key: figure.key, values: { ...only.values, ...figure.values, x, y } };
}

export class DisplayTree {
  /** The objects that an option shows or hides. */
  conditions = new Map<PIXI.DisplayObject, { shownByDefault: boolean; all: Condition[] }>();
  tooltips = new Map<PIXI.DisplayObject, Tooltip>();
  /** What a drawn replay cannot show. */
  readonly omitted = new Set<string>();
  /** What was rendered into each texture. It is kept as figures, since as images a moving fog would take megabytes. */
  readonly rendered = new Map<PIXI.BaseTexture, { source: PIXI.DisplayObject; figures: Figure[] }>();
  private readonly places = new WeakMap<object, Memo<Values>>();
  private readonly parts = new WeakMap<object, Memo<Figure[]>>();

  constructor(
    private readonly pixi: Pixi,
    private readonly textures: Textures,
  ) {}

  render(source: PIXI.DisplayObject, { baseTexture }: PIXI.Texture, clear = true): void {
    const earlier = (!clear && this.rendered.get(baseTexture)?.figures) || [];
    const figure = this.read(source);
    const figures = figure ? [...earlier, { ...figure, key: earlier.length }] : earlier;
    this.rendered.set(baseTexture, { source, figures });
  }

  /** Undefined if it draws nothing. */
  read(object: PIXI.DisplayObject): Figure | undefined {
    const { visible } = object;
    const condition = this.conditions.get(object);
    const toggles = condition && condition.shownByDefault === Boolean(visible) ? condition.all : undefined;
    if (!(visible || toggles) || !object.renderable || !object.transform) return undefined;
    let figure = this.readContent(object);
    if (!figure) return undefined;
    if (object.mask) {
      const mask = this.readMask(object);
      if (!mask) return undefined;
      figure.mask = mask;
    }
    // An entity has one toggle, so each takes a group.
    for (const toggle of toggles ?? [])
      figure = { key: object, kind: 'group', values: NO_VALUES, children: [figure], toggle };
    return figure;
  }

  private readContent(object: PIXI.DisplayObject): Figure | undefined {
    const tooltip = this.tooltips.get(object);
    const isClear = !(object.alpha > 0);
    if (isClear && !tooltip) return undefined;
    const own = isClear ? NO_PARTS : this.partsOf(object);
    const inner = isClear ? [] : this.childrenOf(object);
    if (own.length + inner.length === 0 && !tooltip) return undefined;
    if (object.filters?.some((filter) => filter.enabled)) this.omitted.add('filters');
    const [first] = own;
    if (object.isSprite && own.length === 1 && first!.key === 'image' && inner.length === 0 && !tooltip)
      return { key: object, kind: first!.kind, values: this.placeOf(object, object.alpha, first!.values) };
    const children = inner.length > 0 || tooltip ? own.concat(inner) : own;
    if (tooltip) children.push({ key: 'tooltip', ...tooltip.area, tooltip: tooltip.text });
    return { key: object, kind: 'group', values: this.placeOf(object, isClear ? 1 : object.alpha), children };
  }

  private childrenOf(object: PIXI.DisplayObject): Figure[] {
    const container = object as PIXI.Container;
    if (!container.children?.length) return NO_PARTS;
    if (container.sortableChildren && container.sortDirty) container.sortChildren();
    const figures: Figure[] = [];
    for (const child of container.children) {
      const figure = this.read(child);
      if (figure) figures.push(figure);
    }
    return figures;
  }

  /** The position comes from the matrix, which includes the pivot. */
  private placeOf({ transform }: PIXI.DisplayObject, alpha: number, look = NO_VALUES): Values {
    const version = (transform as unknown as { _localID: number })._localID;
    return remember(this.places, transform, [version, alpha, look], () => {
      transform.updateLocalTransform();
      const { localTransform, scale, skew, rotation } = transform;
      return {
        x: localTransform.tx,
        y: localTransform.ty,
        scaleX: scale.x,
        scaleY: scale.y,
        rotation: rotation * DEGREES,
        skewX: skew.x * DEGREES,
        skewY: skew.y * DEGREES,
        alpha,
        ...look,
      };
    });
  }

  private worldMatrix(object: PIXI.DisplayObject | null): PIXI.Matrix {
    if (!object?.transform) return new this.pixi.Matrix();
    object.transform.updateLocalTransform();
    return this.worldMatrix(object.parent).append(object.transform.localTransform);
  }

  private readMask(masked: PIXI.DisplayObject): Figure | undefined {
    const given = masked.mask!;
    const mask = ('maskObject' in given ? given.maskObject : given) as PIXI.DisplayObject;
    const content = mask.transform && this.readContent(mask);
    if (!content) return undefined;
    const matrix = this.worldMatrix(masked.parent).invert().append(this.worldMatrix(mask));
    const { a, b, c, d, tx: x, ty: y } = matrix;
    const [across, down] = [Math.atan2(b, a) * DEGREES, Math.atan2(-c, d) * DEGREES];
    const scales = { scaleX: Math.hypot(a, b), scaleY: Math.hypot(c, d) };
    const values = { ...content.values, ...scales, x, y, rotation: across, skewX: across - down, skewY: 0 };
    // Only a flattened group masks by its colours, as a sprite does.
    if (mask.isSprite && content.children) values.flatten = true;
    const figure = { ...content, key: masked.transform, values };
    return mask.isSprite ? figure : unwrapped(figure, matrix);
  }

  private partsOf(object: PIXI.DisplayObject): Figure[] {
    const { pixi, parts } = this;
    const keyed = (list: Part[]): Figure[] => list.map((part, key) => ({ ...part, key }));
    if (object instanceof pixi.Text) {
      const { text, style, anchor, tint, blendMode } = object;
      const inputs = [text, style, (style as PIXI.TextStyle).styleID, anchor.x, anchor.y, tint, blendMode];
      if (!text.trim()) return NO_PARTS;
      return remember(parts, object, inputs, () => keyed(partsOfText(pixi, object, readColor)));
    }
    if (object instanceof pixi.Sprite) return this.partsOfSprite(object);
    if (object instanceof pixi.Graphics) {
      object.finishPoly();
      if (object.geometry.graphicsData.some(({ fillStyle }) => fillStyle.texture !== pixi.Texture.WHITE))
        this.omitted.add('the textures of filled shapes');
      const { dirty } = object.geometry as unknown as { dirty: number };
      const inputs = [dirty, object.tint, object.blendMode];
      return remember(parts, object, inputs, () => keyed(partsOfGraphics(object)));
    }
    // This lays its glyphs out, as meshes among its children.
    if (object instanceof pixi.BitmapText && object.dirty) object.getLocalBounds();
    if (!(object instanceof pixi.Mesh)) return NO_PARTS;
    const { _updateID: version } = object.verticesBuffer;
    const inputs = [version, object.texture, object.tint, object.size];
    return remember(parts, object, inputs, () => keyed(this.partsOfMesh(object as PIXI.Mesh)));
  }

  private partsOfSprite(sprite: PIXI.Sprite): Figure[] {
    const { texture, anchor, tint, blendMode } = sprite;
    if (!texture?.baseTexture || texture === this.pixi.Texture.EMPTY) return NO_PARTS;
    const tiles = sprite instanceof this.pixi.TilingSprite ? sprite : undefined;
    const rendered = this.rendered.get(texture.baseTexture);
    if (rendered && !tiles) {
      return remember(this.parts, sprite, [rendered, anchor.x, anchor.y, tint], () => {
        const values = { x: -anchor.x * texture.width, y: -anchor.y * texture.height, flatten: true };
        const children = rendered.figures.map((figure) => tinted(figure, hexColor(tint)));
        return [{ key: 'rendered', kind: 'group', values, children }];
      });
    }
    const image = texture.valid ? this.textures.nameOf(texture) : undefined;
    if (image === undefined) {
      if (!(texture instanceof this.pixi.RenderTexture) || tiles)
        this.omitted.add('images that are not among the assets');
      return NO_PARTS;
    }
    const tiling = tiles && {
      width: tiles.width,
      height: tiles.height,
      tileX: tiles.tilePosition.x,
      tileY: tiles.tilePosition.y,
      tileScaleX: tiles.tileScale.x,
      tileScaleY: tiles.tileScale.y,
    };
    const { scaleMode } = texture.baseTexture;
    const inputs = [image, anchor.x, anchor.y, tint, blendMode, scaleMode, tiling];
    return remember(this.parts, sprite, inputs, () => {
      const smooth = scaleMode !== this.pixi.SCALE_MODES.NEAREST;
      const look = {
        image,
        anchorX: anchor.x,
        anchorY: anchor.y,
        tint: hexColor(tint),
        blend: blendOf(sprite),
      };
      return [{ key: 'image', kind: tiles ? 'tiles' : 'sprite', values: { ...look, smooth, ...tiling } }];
    });
  }

  /** Upright quads, such as those of bitmap text and of nine-slice panels, are sprites. */
  private partsOfMesh(mesh: PIXI.Mesh): Part[] {
    const { baseTexture: base, frame } = mesh.texture;
    const indices = Array.from(mesh.geometry.getIndex().data as unknown as ArrayLike<number>).slice(
      0,
      mesh.size || undefined,
    );
    const parts: Part[] = [];
    for (let at = 0; at < indices.length; at += 6) {
      const boxOf = ({ data }: PIXI.Buffer): PIXI.Rectangle | undefined => {
        const [xs, ys] = [0, 1].map((axis) => [
          ...new Set(indices.slice(at, at + 6).map((index) => data[2 * index + axis]!)),
        ]) as [number[], number[]];
        if (xs.length > 2 || ys.length > 2) return undefined;
        const [x, y] = [Math.min(...xs), Math.min(...ys)];
        return new this.pixi.Rectangle(x, y, Math.max(...xs) - x, Math.max(...ys) - y);
      };
      const [box, uv] = [boxOf(mesh.verticesBuffer), boxOf(mesh.uvBuffer)];
      if (!box || !uv) this.omitted.add('bent meshes');
      if (!box?.width || !box.height || !uv) continue;
      const [x, y] = [frame.x + uv.x * frame.width, frame.y + uv.y * frame.height];
      const image = this.textures.nameOfPart(base, {
        x,
        y,
        width: uv.width * frame.width,
        height: uv.height * frame.height,
      });
      const place = { x: box.x, y: box.y, width: box.width, height: box.height };
      if (image)
        parts.push({
          kind: 'sprite',
          values: { ...place, image, tint: hexColor(mesh.tint), blend: blendOf(mesh) },
        });
    }
    return parts;
  }
}
