import { circle, fill, line, linear, polygon, radial, type Shape, stroke } from '../../render/brush.ts';
import { fade, mix } from '../../render/theme.ts';

export const INK = '#120c1c';
export const WHITE = '#ffffff';

/** A rounded outline that is pulled towards these points. A point given twice makes a corner. */
export function blob(...points: number[]): Shape {
  return (context) => {
    const at = (index: number): number => points[index % points.length]!;
    context.moveTo((at(0) + at(2)) / 2, (at(1) + at(3)) / 2);
    for (let index = 2; index <= points.length; index += 2) {
      const [x, y] = [at(index), at(index + 1)];
      context.quadraticCurveTo(x, y, (x + at(index + 2)) / 2, (y + at(index + 3)) / 2);
    }
    context.closePath();
  };
}

/** The right half of an outline, from top to bottom, and then its mirror image. */
export function mirrored(...half: number[]): number[] {
  const back = half.map((_, index) => (index % 2 ? half.at(-index)! : -half.at(-index - 2)!));
  return [...half, ...back];
}

/** Draws figures in one style, in hundredths of a cell: bold outlines, and light from above. */
export class Pen {
  constructor(private readonly context: CanvasRenderingContext2D) {
    context.scale(0.01, 0.01);
  }

  part(shape: Shape, color: string, top = -45, bottom = 45): void {
    const { context } = this;
    stroke(context, shape, INK, 8);
    fill(
      context,
      shape,
      linear(context, [0, top, 0, bottom], mix(color, WHITE, 0.35), color, mix(color, INK, 0.3)),
    );
  }

  patch(color: string, ...points: number[]): void {
    fill(this.context, polygon(...points), color);
  }

  flat(shape: Shape, color: string): void {
    fill(this.context, shape, color);
  }

  dot(x: number, y: number, radius: number, color: string): void {
    this.flat(circle(x, y, radius), color);
  }

  line(color: string, width: number, ...points: number[]): void {
    stroke(this.context, line(...points), color, width);
  }

  /** A line with an outline. */
  rod(color: string, width: number, ...points: number[]): void {
    this.line(INK, width + 7, ...points);
    this.line(color, width, ...points);
  }

  light(x: number, y: number, radius: number, color: string, strength: number): void {
    const shades = [1, 0.5, 0].map((share) => fade(color, share * strength));
    fill(this.context, circle(x, y, radius), radial(this.context, [x, y, radius], ...shades));
  }

  shadow(width: number): void {
    this.flat((context) => context.ellipse(0, 38, width, 11, 0, 0, 2 * Math.PI), '#00000050');
  }

  bothSides(paint: () => void): void {
    for (let side = 0; side < 2; side++) {
      paint();
      this.context.scale(-1, 1);
    }
  }
}
