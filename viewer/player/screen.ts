import { clamp } from '../../engine/replay/position.ts';
import type { BoardRenderer } from '../render/board-renderer.ts';
import type { Picture, Projection } from '../render/picture.ts';
import { type Size, toCells, type View } from '../render/layout.ts';
import type { Point } from '../render/scene.ts';
import type { BoardShape } from '../render/shapes.ts';
import { THEME_COLORS } from '../render/theme.ts';

/** In CSS pixels. A player of less width is taken to be on a phone. */
export const NARROW = 600;

/** A page may enlarge the player with a transform. Up to this factor, the canvas gains pixels to match. */
const MOST_ENLARGED = 3;

export type Pointer = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** In CSS pixels. */
const LEAST_TYPE = 12;

/** What the player and its plug-ins add to a picture. */
export interface Extras {
  shapes: BoardShape[];
  /** Where the camera points. */
  view(canvas: Size): View | undefined;
  /** Equal for as long as the scene would give the same picture at the same position. */
  key: unknown;
}

/** The board's canvas, at the density of the screen. */
export class Screen {
  projection: Projection | undefined;
  /** What lies over the board now. */
  shapes: BoardShape[] = [];
  /** While it is over the board. */
  pointer: Pointer | undefined;
  private painted: string | undefined;
  private size: { width: number; height: number; density: number } | undefined;
  private readonly resizes: ResizeObserver;

  constructor(
    private readonly renderer: BoardRenderer,
    readonly canvas: HTMLCanvasElement,
    resized: () => void,
  ) {
    this.resizes = new ResizeObserver(() => {
      if (this.remeasure()) resized();
    });
    // Device pixels also change with zoom, and on another monitor. Safari cannot watch them.
    const exact = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    this.resizes.observe(canvas, exact ? { box: 'device-pixel-content-box' } : {});
  }

  /** Measuring makes the browser lay the page out, so it is not done on every frame. Tells whether the size changed. */
  remeasure(): boolean {
    const { canvas, size: before } = this;
    const { clientWidth, clientHeight } = canvas;
    const enlarged = clamp(canvas.getBoundingClientRect().width / (clientWidth || 1), 1, MOST_ENLARGED);
    // Within a pixel, the difference is only rounding.
    const density = devicePixelRatio * ((enlarged - 1) * clientWidth > 1 ? enlarged : 1);
    this.size = {
      width: Math.round(clientWidth * density),
      height: Math.round(clientHeight * density),
      density,
    };
    return this.size.width !== before?.width || this.size.height !== before.height;
  }

  draw(picture: Omit<Picture, 'width' | 'height'>, { shapes, view, key }: Extras): void {
    const { width = 0, height = 0, density = 1 } = this.size ?? {};
    if (width === 0 || height === 0) return;
    const next = { ...picture, width, height };
    const camera = view(next);
    const painted = JSON.stringify([camera, key, shapes]);
    const unchanged = Object.entries(next).every(
      ([name, value]) => this.projection?.picture[name as keyof Picture] === value,
    );
    if (unchanged && painted === this.painted) return;
    this.painted = painted;
    this.shapes = shapes;
    const font = { family: 'system-ui, sans-serif', leastSize: LEAST_TYPE * density };
    this.projection = this.renderer.draw({ ...next, camera }, shapes, font);
  }

  /** A PNG of the board with all that is drawn on it. */
  async snapshot(): Promise<Blob | undefined> {
    const { canvas, projection } = this;
    if (!projection) return undefined;
    const copy = new OffscreenCanvas(canvas.width, canvas.height);
    const context = copy.getContext('2d')!;
    context.fillStyle = THEME_COLORS[projection.picture.theme].background;
    context.fillRect(0, 0, copy.width, copy.height);
    context.drawImage(canvas, 0, 0);
    return copy.convertToBlob();
  }

  pointAt({ clientX, clientY }: Pointer): Point | undefined {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    const scale = this.canvas.width / width;
    return (
      this.projection &&
      toCells(this.projection.layout, { x: (clientX - left) * scale, y: (clientY - top) * scale })
    );
  }

  destroy(): void {
    this.resizes.disconnect();
    this.renderer.destroy();
    this.canvas.width = this.canvas.height = 0;
  }
}
