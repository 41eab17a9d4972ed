import type { Recording } from '../../engine/game/game.ts';
import { unitName } from '../../engine/replay/narrate.ts';
import { pathOf, placeOn } from '../../engine/replay/unit-path.ts';
import type { Shape } from '../../formats/replay/model.ts';
import type { Drawn } from '../render/board-renderer.ts';
import { circle, fill, polygon, rounded, type Shape as Outline, stroke } from '../render/brush.ts';
import { boundsOf, toCells, toPixels } from '../render/layout.ts';
import type { Box, Point } from '../render/scene.ts';
import { fade, INK } from '../render/theme.ts';
import { Tags } from './tags.ts';

/** What is drawn over the board on a turn. */
export interface Annotations {
  shapes: Shape[];
  /** Units that are ringed and named. */
  marks: number[];
  /** Units that are only ringed. */
  rings: number[];
  ids: boolean;
  coordinates: boolean;
}

export interface Type {
  font: string;
  /** The smallest that can be read, in the canvas's pixels. */
  leastSize: number;
}

const YELLOW = '#ffdd4a';
const PLATE = fade(INK, 0.8);
/** In units' widths. */
const RING = 0.62;

/** 1, 2, 5, 10, 20 and so on. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least)!;
}

class Painter {
  private readonly recording: Recording;
  private readonly bounds: Box;
  /** A unit's width in pixels. */
  private readonly unit: number;
  private readonly tags: Tags;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly drawn: Drawn,
    private readonly type: Type,
  ) {
    this.recording = drawn.picture.recording;
    this.bounds = boundsOf(this.recording.header.board, this.recording.isContinuous);
    this.unit = drawn.layout.cell * drawn.picture.scene.unitSize;
    this.tags = new Tags(context, type.font);
  }

  paint({ shapes, marks, rings, ids, coordinates }: Annotations): void {
    const { units } = this.recording.boardAt(this.drawn.picture.position);
    this.drawShapes(shapes);
    if (coordinates) this.drawRulers();
    const named: [text: string, at: Point][] = [];
    for (const id of new Set([...rings, ...marks])) {
      const unit = units.find((each) => each.id === id);
      const place = unit ? (this.drawn.placeOf(id) ?? unit) : marks.includes(id) && this.lastPlaceOf(id);
      for (const at of place ? this.inSight(place) : []) {
        this.drawRing(at, !unit);
        const half = 0.2 * this.unit;
        this.tags.avoid({ x: at.x - half, y: at.y - half, width: 2 * half, height: 2 * half });
        // Several full names would hide the fight.
        const name = unit && marks.length === 1 ? unitName(this.recording, unit) : String(id);
        if (marks.includes(id)) named.push([name, at]);
      }
    }
    for (const unit of ids ? units.filter(({ id }) => !marks.includes(id)) : []) {
      for (const { x, y } of this.inSight(this.drawn.placeOf(unit.id) ?? unit))
        this.tag(String(unit.id), [{ x, y: y + 0.36 * this.unit }], 0.2, PLATE, 0.8);
    }
    for (const shape of shapes) {
      if (shape.kind !== 'label') continue;
      for (const at of this.inSight(shape.at)) this.tag(shape.text, [at], 0.28, shape.color ?? '#ffffff');
    }
    const reach = RING * this.unit + 0.3 * this.sizeFor(0.24);
    for (const [name, { x, y }] of named) {
      const places = [-reach, reach].map((dy) => ({ x, y: y + dy }));
      this.tag(name, places, 0.24, YELLOW);
    }
  }

  private sizeFor(share: number, ofLeast = 1): number {
    const { leastSize } = this.type;
    return Math.min(2 * leastSize, Math.max(ofLeast * leastSize, share * this.unit));
  }

  private tag(text: string, places: Point[], share: number, background: string, ofLeast = 1): void {
    this.tags.write(text, places, { size: this.sizeFor(share, ofLeast), background });
  }

  private lastPlaceOf(id: number): Point | undefined {
    const path = pathOf(this.recording, id);
    return path && path.start <= this.drawn.picture.position ? placeOn(path, Infinity) : undefined;
  }

  /** The pixels at which a place can be seen: none, or one for each copy of the board. */
  private inSight(place: Point): Point[] {
    const { bounds, drawn } = this;
    const { width, height } = drawn.picture;
    const home = (axis: 'x' | 'y', side: number): number =>
      place[axis] - (this.recording.game.wraps ? side * Math.floor((place[axis] - bounds[axis]) / side) : 0);
    return drawn.tiles
      .map(({ x, y }) =>
        toPixels(drawn.layout, { x: home('x', bounds.width) + x, y: home('y', bounds.height) + y }),
      )
      .filter(({ x, y }) => x >= 0 && y >= 0 && x <= width && y <= height);
  }

  private outlined(outline: Outline, color: string, width: number): void {
    stroke(this.context, outline, INK, 2.1 * width);
    stroke(this.context, outline, color, width);
  }

  private drawRing({ x, y }: Point, isGone: boolean): void {
    this.context.setLineDash(isGone ? [0.1 * this.unit, 0.18 * this.unit] : []);
    this.outlined(
      circle(x, y, RING * this.unit),
      YELLOW,
      Math.max(0.055 * this.unit, this.type.leastSize / 8),
    );
    this.context.setLineDash([]);
  }

  /** On a board that wraps, what leaves at one edge comes in at the other. */
  private drawShapes(shapes: readonly Shape[]): void {
    const { context, bounds, unit } = this;
    const { layout, picture } = this.drawn;
    const copies = this.recording.game.wraps ? [0, -1, 1] : [0];
    context.save();
    if (copies.length > 1 && !picture.camera?.tiled) {
      const { x, y } = toPixels(layout, bounds);
      context.beginPath();
      context.rect(x, y, bounds.width * layout.cell, bounds.height * layout.cell);
      context.clip();
    }
    const cellsFirst = shapes.toSorted((a, b) => Number(b.kind === 'cell') - Number(a.kind === 'cell'));
    for (const shape of cellsFirst) {
      const color = shape.color ?? YELLOW;
      for (const [across, down] of copies.flatMap((x) => copies.map((y) => [x, y] as const))) {
        const pixels = ({ x, y }: Point): Point =>
          toPixels(layout, { x: x + across * bounds.width, y: y + down * bounds.height });
        const at = pixels(shape.at);
        if (shape.kind === 'arrow') this.drawArrow(at, pixels(shape.to), color);
        if (shape.kind !== 'cell') continue;
        const square = rounded(at.x - 0.46 * unit, at.y - 0.46 * unit, 0.92 * unit, 0.92 * unit, 0.1 * unit);
        context.globalAlpha = 0.25;
        fill(context, square, color);
        context.globalAlpha = 1;
        this.outlined(square, color, 0.045 * unit);
      }
    }
    context.restore();
  }

  private drawArrow(from: Point, to: Point, color: string): void {
    const { context } = this;
    const unit = Math.max(this.unit, 2 * this.type.leastSize);
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (length === 0) return this.outlined(circle(to.x, to.y, 0.2 * unit), color, 0.08 * unit);
    const [start, neck] = [Math.min(0.28 * unit, 0.28 * length), length - Math.min(0.4 * unit, 0.5 * length)];
    const [shaft, head] = [0.06 * unit, 0.21 * unit];
    const outline = polygon(
      start,
      -shaft,
      neck,
      -shaft,
      neck,
      -head,
      length,
      0,
      neck,
      head,
      neck,
      shaft,
      start,
      shaft,
    );
    context.save();
    context.translate(from.x, from.y);
    context.rotate(Math.atan2(to.y - from.y, to.x - from.x));
    stroke(context, outline, PLATE, 0.07 * unit);
    fill(context, outline, color);
    context.restore();
  }

  /** Along the board's top and left edges, or the canvas's where those are out of sight. */
  private drawRulers(): void {
    const { bounds } = this;
    const { layout, picture } = this.drawn;
    const tiled = picture.camera?.tiled;
    const size = this.sizeFor(0.2, 0.8);
    const corner = tiled ? { x: 0, y: 0 } : toPixels(layout, bounds);
    const [first, last] = [
      toCells(layout, { x: 0, y: 0 }),
      toCells(layout, { x: picture.width, y: picture.height }),
    ];
    for (const [axis, side] of [
      ['x', bounds.width],
      ['y', bounds.height],
    ] as const) {
      const step = roundStep((size * (0.7 + 0.6 * String(side).length)) / layout.cell);
      for (let at = Math.ceil(first[axis] / step) * step; at < last[axis]; at += step) {
        if (!tiled && (at < 0 || at >= side)) continue;
        const pixel = toPixels(layout, { x: at, y: at })[axis];
        const place = { x: corner.x - size / 2, y: corner.y - size / 2, [axis]: pixel };
        this.tags.write(String(((at % side) + side) % side), [place], { size, background: PLATE });
      }
    }
  }
}

/** Paints over a picture of the board, on the same canvas. */
export function paintAnnotations(
  context: CanvasRenderingContext2D,
  drawn: Drawn,
  annotations: Annotations,
  type: Type,
): void {
  const { shapes, marks, rings, ids, coordinates } = annotations;
  if (shapes.length + marks.length + rings.length === 0 && !ids && !coordinates) return;
  context.save();
  context.resetTransform();
  context.globalAlpha = 1;
  context.globalCompositeOperation = 'source-over';
  if (drawn.window) {
    const { x, y, width, height } = drawn.window;
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
  }
  new Painter(context, drawn, type).paint(annotations);
  context.restore();
}
