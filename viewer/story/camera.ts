import { clamp, turnsOver } from '../../engine/replay/position.ts';
import type { Recording } from '../../engine/game/game.ts';
import { pathOf, placeOn } from '../../engine/replay/unit-path.ts';
import type { Framing } from '../../formats/replay/model.ts';
import { boundsOf, fitSharply, type Size, toCells, type View } from '../render/layout.ts';
import type { Box, Point } from '../render/scene.ts';
import type { FullScene } from '../scenes/registry.ts';

/** In units' widths: what stays in sight on each side of the action, and the least that a close-up shows. */
const SURROUNDINGS = 2;
const CLOSE_UP = 8;
/** A move that enlarges less than this only distracts. */
const LEAST_ZOOM = 1.2;
/** In the pixels of a phone. A hero who would be smaller is followed. */
const LEAST_HERO = 22;

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function boxAt({ x, y }: Point, { width, height }: Size): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** Turns what an author or a reader asks to see into the part of the board that a canvas shows. */
export class Camera {
  readonly bounds: Box;
  private readonly wraps: boolean;

  constructor(
    private readonly recording: Recording,
    private readonly scene: Pick<FullScene, 'area' | 'unitSize'>,
  ) {
    this.bounds = boundsOf(recording.header.board, recording.isContinuous);
    this.wraps = recording.game.wraps ?? false;
  }

  /** In a game with one player and one unit, that unit, if it is too small on a board so many pixels wide. */
  hero(pixels: number): Framing | undefined {
    const { board, players } = this.recording.header;
    const [own, another] = board.units.filter(({ player }) => player !== null);
    const isSmall = (pixels * this.scene.unitSize) / this.scene.area.width < LEAST_HERO;
    return own && !another && players.length === 1 && isSmall
      ? { unit: own.id, size: CLOSE_UP + 3 }
      : undefined;
  }

  /** The cells around some action, or nothing where the whole board shows it as well. */
  around(points: readonly Point[]): Framing | undefined {
    if (points.length === 0) return undefined;
    const { bounds, scene } = this;
    const extent = (axis: 'x' | 'y', side: number): { middle: number; length: number; crosses: boolean } => {
      const places = points.map((point) => point[axis]).sort((a, b) => a - b);
      // The shortest stretch that holds them all starts at one of them, and may go on across the edge.
      const stretches = places.map(
        (start, index) => [start, index ? places[index - 1]! + side : places.at(-1)!] as const,
      );
      const [start, end] = this.wraps
        ? stretches.reduce((a, b) => (b[1] - b[0] < a[1] - a[0] ? b : a))
        : stretches[0]!;
      const length = Math.max(
        CLOSE_UP * scene.unitSize,
        end - start + (1 + 2 * SURROUNDINGS) * scene.unitSize,
      );
      return { middle: (start + end) / 2, length: Math.min(side, length), crosses: end > places.at(-1)! };
    };
    const [across, down] = [extent('x', bounds.width), extent('y', bounds.height)];
    const zoom = Math.max(scene.area.width, scene.area.height) / Math.max(across.length, down.length);
    if (zoom < LEAST_ZOOM && !across.crosses && !down.crosses) return undefined;
    return this.framingOf(
      boxAt({ x: across.middle, y: down.middle }, { width: across.length, height: down.length }),
    );
  }

  framingOf({ x, y, width, height }: Box): Framing {
    return { x: x - this.bounds.x, y: y - this.bounds.y, width, height };
  }

  /** Without a framing, the whole board. */
  view(framing: Framing | undefined, position: number, canvas: Size): View {
    const box = framing && this.boxOf(framing, position);
    if (!box) {
      const layout = fitSharply(this.scene.area, canvas);
      const corner = toCells(layout, { x: 0, y: 0 });
      return { ...corner, width: canvas.width / layout.cell, height: canvas.height / layout.cell };
    }
    const { area } = this.scene;
    const cellFor = ({ width, height }: Size): number =>
      Math.min(canvas.width / width, canvas.height / height);
    const cell = Math.max(cellFor(box), cellFor(area));
    return this.placed(centreOf(box), { width: canvas.width / cell, height: canvas.height / cell });
  }

  /** The view so far through a move, from 0 to 1. Nothing stands for the whole board at rest. */
  moving(
    from: View,
    to: Framing | undefined,
    progress: number,
    position: number,
    canvas: Size,
  ): View | undefined {
    const end = this.view(to, position, canvas);
    if (progress >= 1) return to && end;
    const eased = progress * progress * (3 - 2 * progress);
    const mixed = (a: number, b: number): number => a + (b - a) * eased;
    const size = { width: mixed(from.width, end.width), height: mixed(from.height, end.height) };
    const tiled = Boolean(from.tiled || end.tiled);
    return { ...boxAt(this.between(centreOf(from), centreOf(end), eased, tiled), size), tiled };
  }

  private boxOf(framing: Framing, position: number): Box | undefined {
    if (!('unit' in framing))
      return { ...framing, x: framing.x + this.bounds.x, y: framing.y + this.bounds.y };
    const path = pathOf(this.recording, framing.unit);
    // It must not wait where a unit is yet to come into view.
    if (!path || (this.recording.viewpoint && path.start > Math.ceil(position))) return undefined;
    // Gliding through the whole turn is calmer than keeping up with each phase.
    const whole = turnsOver(position);
    const centre = this.between(placeOn(path, whole), placeOn(path, whole + 1), position - whole, this.wraps);
    const side = (framing.size ?? CLOSE_UP) * this.scene.unitSize;
    return boxAt(centre, { width: side, height: side });
  }

  private between(from: Point, to: Point, share: number, acrossEdges: boolean): Point {
    const along = (axis: 'x' | 'y', side: number): number => {
      const way = to[axis] - from[axis];
      return from[axis] + (acrossEdges ? way - side * Math.round(way / side) : way) * share;
    };
    return { x: along('x', this.bounds.width), y: along('y', this.bounds.height) };
  }

  /** A board that wraps has no edge to stop at, so there the view stays centred. */
  private placed(centre: Point, size: Size): View {
    const limits = this.wraps ? this.bounds : this.scene.area;
    const along = (axis: 'x' | 'y', side: 'width' | 'height'): number => {
      const [start, length, half] = [limits[axis], limits[side], size[side] / 2];
      if (this.wraps) return centre[axis] - length * Math.floor((centre[axis] - start) / length);
      return 2 * half > length
        ? start + length / 2
        : clamp(centre[axis], start + half, start + length - half);
    };
    const box = boxAt({ x: along('x', 'width'), y: along('y', 'height') }, size);
    const sticksOut = (axis: 'x' | 'y', side: 'width' | 'height'): boolean =>
      box[axis] < limits[axis] || box[axis] + box[side] > limits[axis] + limits[side];
    return { ...box, tiled: this.wraps && (sticksOut('x', 'width') || sticksOut('y', 'height')) };
  }
}
