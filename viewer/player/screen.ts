import { clamp } from '../../engine/replay/position.ts';
import type { BoardRenderer, Drawn, Picture } from '../render/board-renderer.ts';
import { type Size, toCells, type View } from '../render/layout.ts';
import type { Point } from '../render/scene.ts';

/** In CSS pixels. A player of less width is taken to be on a phone. */
export const NARROW = 600;

/** A page may enlarge the player with a transform. Up to this factor, the canvas gains pixels to match. */
const MOST_ENLARGED = 3;

export type Pointer = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** What has a say in the picture on the canvas. */
export interface Painter {
  /** Equal for as long as it would give the same picture at the same position. */
  key(): unknown;
  /** Where the camera points. */
  view?(position: number, canvas: Size): View | undefined;
  /** Over the board. */
  paint?(context: CanvasRenderingContext2D, drawn: Drawn, density: number): void;
}

/** The board's canvas at the density of the screen, and the SVG layer that lies over it. */
export class Screen {
  drawn: Drawn | undefined;
  private painted: string | undefined;
  private size: { width: number; height: number; density: number } | undefined;
  private readonly resizes: ResizeObserver;

  constructor(
    private readonly renderer: BoardRenderer,
    readonly canvas: HTMLCanvasElement,
    readonly overlay: SVGSVGElement,
    resized: () => void,
  ) {
    this.resizes = new ResizeObserver(() => {
      if (this.remeasure()) resized();
    });
    // Device pixels also change with zoom, and on another monitor. Safari cannot watch them.
    const exact = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    this.resizes.observe(canvas, exact ? { box: 'device-pixel-content-box' } : {});
  }

  /** CSS pixels to a length of 1 on the board. */
  get cellPixels(): number | undefined {
    return this.drawn && this.size && this.drawn.layout.cell / this.size.density;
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

  draw(picture: Omit<Picture, 'width' | 'height'>, painters: readonly Painter[]): void {
    const { width = 0, height = 0, density = 1 } = this.size ?? {};
    if (width === 0 || height === 0) return;
    const next = { ...picture, width, height };
    const camera = painters.map((painter) => painter.view?.(picture.position, next)).find(Boolean);
    const painted = JSON.stringify([camera, painters.map((painter) => painter.key())]);
    const unchanged = Object.entries(next).every(
      ([key, value]) => this.drawn?.picture[key as keyof Picture] === value,
    );
    if (unchanged && painted === this.painted) return;
    const drawn = (this.drawn = this.renderer.draw({ ...next, camera }));
    this.painted = painted;
    for (const painter of painters) painter.paint?.(this.canvas.getContext('2d')!, drawn, density);
    const { layout, tiles } = drawn;
    const { x, y } = toCells(layout, { x: 0, y: 0 });
    const viewBox = `${x} ${y} ${width / layout.cell} ${height / layout.cell}`;
    if (this.overlay.getAttribute('viewBox') === viewBox) return;
    this.overlay.setAttribute('viewBox', viewBox);
    // Where the board goes on past its edges, so does what lies over it.
    const copies = tiles
      .filter((tile) => tile.x || tile.y)
      .map((tile) => {
        const copy = document.createElementNS(this.overlay.namespaceURI, 'use');
        for (const [name, value] of Object.entries({ ...tile, href: '#over' }))
          copy.setAttribute(name, `${value}`);
        return copy;
      });
    this.overlay.querySelector('.copies')?.replaceChildren(...copies);
  }

  /** Puts the selection mark on a unit. `cell` serves for scenes that give their units no figure. */
  mark(unit: number, cell: Point, size: number): void {
    const { x, y } = this.drawn?.placeOf(unit) ?? cell;
    this.overlay
      .querySelector('.selection')
      ?.setAttribute('transform', `translate(${x} ${y}) scale(${size})`);
  }

  pointAt({ clientX, clientY }: Pointer): Point | undefined {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    const scale = this.canvas.width / width;
    return (
      this.drawn && toCells(this.drawn.layout, { x: (clientX - left) * scale, y: (clientY - top) * scale })
    );
  }

  destroy(): void {
    this.resizes.disconnect();
    this.renderer.destroy();
    this.canvas.width = this.canvas.height = 0;
  }
}
