import type { Box, Point } from './scene.ts';

/** Where the board lies on the canvas, in pixels. */
export interface Layout {
  /** The side of a cell. */
  cell: number;
  /** Of the board's top left corner. */
  left: number;
  top: number;
}

/** The part of the board that a canvas shows. */
export interface View extends Box {
  /** True if the board wraps, and goes on in the picture past its edges. */
  tiled?: boolean;
}

export interface Size {
  width: number;
  height: number;
}

/** Cells of whole pixels are sharper, and from this size on, rounding down wastes little room. */
const SNAP_FROM = 16;

/** The area of a board, and of a margin around it. */
export function boundsOf({ width, height }: Size, isContinuous: boolean, margin = 0): Box {
  const start = (isContinuous ? 0 : -0.5) - margin;
  return { x: start, y: start, width: width + 2 * margin, height: height + 2 * margin };
}

function centred(view: Box, canvas: Size, cell: number): Layout {
  return {
    cell,
    left: canvas.width / 2 - (view.x + 0.5 + view.width / 2) * cell,
    top: canvas.height / 2 - (view.y + 0.5 + view.height / 2) * cell,
  };
}

/** Shows all of `view`, as large as it goes. */
export function fit(view: Box, canvas: Size): Layout {
  return centred(view, canvas, Math.min(canvas.width / view.width, canvas.height / view.height));
}

/** Like `fit`, with the cells on the grid of pixels. */
export function fitSharply(view: Box, canvas: Size): Layout {
  const exact = fit(view, canvas).cell;
  const { cell, left, top } = centred(view, canvas, exact < SNAP_FROM ? exact : Math.floor(exact));
  return { cell, left: Math.round(left), top: Math.round(top) };
}

export function toPixels({ cell, left, top }: Layout, { x, y }: Point): Point {
  return { x: left + (x + 0.5) * cell, y: top + (y + 0.5) * cell };
}

export function boxInPixels(layout: Layout, box: Box): Box {
  return { ...toPixels(layout, box), width: box.width * layout.cell, height: box.height * layout.cell };
}

/** Round the result to get the cell that holds the pixel. */
export function toCells({ cell, left, top }: Layout, { x, y }: Point): Point {
  return { x: (x - left) / cell - 0.5, y: (y - top) / cell - 0.5 };
}

/** How far each copy of the board that a view shows lies from the board itself. */
export function tilesIn(view: View | undefined, bounds: Box): Point[] {
  if (!view?.tiled) return [{ x: 0, y: 0 }];
  const shifts = (axis: 'x' | 'y', side: 'width' | 'height'): number[] => {
    const first = Math.floor((view[axis] - bounds[axis]) / bounds[side]);
    const end = Math.ceil((view[axis] + view[side] - bounds[axis]) / bounds[side]);
    return Array.from({ length: end - first }, (_, index) => (first + index) * bounds[side]);
  };
  return shifts('x', 'width').flatMap((x) => shifts('y', 'height').map((y) => ({ x, y })));
}
