import type { Area } from '../../../formats/drawn/model.ts';
import type { AllValues } from '../../../formats/drawn/properties.ts';
import type { Point } from '../../render/scene.ts';

/** As the canvas takes it. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export function localMatrix({ x, y, scaleX, scaleY, rotation, skewX, skewY }: AllValues): Matrix {
  const [across, down] = [((rotation + skewY) * Math.PI) / 180, ((rotation - skewX) * Math.PI) / 180];
  return [
    scaleX * Math.cos(across),
    scaleX * Math.sin(across),
    -scaleY * Math.sin(down),
    scaleY * Math.cos(down),
    x,
    y,
  ];
}

export function multiply([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

/** The point that the matrix takes to this one. */
export function untransform([a, b, c, d, e, f]: Matrix, { x, y }: Point): Point {
  const determinant = a * d - b * c;
  return { x: (d * (x - e) - c * (y - f)) / determinant, y: (a * (y - f) - b * (x - e)) / determinant };
}

/** The smallest upright area around what the matrix makes of this one. */
export function boundsAfter([a, b, c, d, e, f]: Matrix, { x, y, width, height }: Area): Area {
  return {
    x: a * x + c * y + e + Math.min(0, a * width) + Math.min(0, c * height),
    y: b * x + d * y + f + Math.min(0, b * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  };
}

/** Thinner things would change their look, or vanish. */
const SNAP_FROM_PIXELS = 4;

/** Moves an upright area's edges onto whole pixels. A canvas shades the pixels on an edge, which shows as seams between tiles. */
export function snapped(area: Area, [a, b, c, d, e, f]: Matrix): Area {
  const { x, y, width, height } = area;
  if (b !== 0 || c !== 0 || Math.min(Math.abs(a * width), Math.abs(d * height)) < SNAP_FROM_PIXELS)
    return area;
  const snap = (at: number, scale: number, shift: number): number =>
    (Math.round(at * scale + shift - 1e-6) - shift) / scale;
  const [left, top] = [snap(x, a, e), snap(y, d, f)];
  return { x: left, y: top, width: snap(x + width, a, e) - left, height: snap(y + height, d, f) - top };
}
