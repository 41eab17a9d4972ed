import { clamp } from '../../engine/replay/position.ts';
import type { Box, Point } from '../render/scene.ts';
import { inkOn } from '../render/theme.ts';

export interface TagStyle {
  /** Of the font, in pixels. */
  size: number;
  background: string;
}

function collide(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Writes short texts on plates, which read on any floor. It keeps them on the canvas, and off each other where it can. */
export class Tags {
  private readonly taken: Box[] = [];

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly font: string,
  ) {}

  /** Keeps later tags off this place. */
  avoid(box: Box): void {
    this.taken.push(box);
  }

  /** Takes the first of the places that is free, or else the first. All is in pixels. */
  write(text: string, places: readonly Point[], { size, background }: TagStyle): void {
    const { context, taken } = this;
    const { canvas } = context;
    context.font = `600 ${size.toFixed(2)}px ${this.font}`;
    const width = Math.min(canvas.width, context.measureText(text).width + 0.6 * size);
    const height = 1.3 * size;
    const boxes = places.map(({ x, y }) => ({
      x: clamp(x - width / 2, 0, canvas.width - width),
      y: clamp(y - height / 2, 0, canvas.height - height),
      width,
      height,
    }));
    const box =
      (boxes.length > 1 && boxes.find((free) => !taken.some((other) => collide(free, other)))) || boxes[0]!;
    taken.push(box);
    context.beginPath();
    context.roundRect(box.x, box.y, width, height, 0.35 * size);
    context.fillStyle = background;
    context.fill();
    context.fillStyle = inkOn(background);
    context.textAlign = 'center';
    context.fillText(text, box.x + width / 2, box.y + size, width - 0.5 * size);
  }
}
