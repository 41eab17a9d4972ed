import { svg, type TemplateResult } from 'lit';
import type { Intent, Recording, ReplayGame } from '../../../engine/game/game.ts';
import { clamp } from '../../../engine/replay/position.ts';
import type { Board } from '../../../formats/replay/model.ts';
import { boundsOf } from '../../render/layout.ts';
import type { Box, Point } from '../../render/scene.ts';
import { INK, inkOn } from '../../render/theme.ts';
import type { FullScene } from '../../scenes/registry.ts';

export { INK };

export function square({ x, y }: Point, side = 1): string {
  return `M${x - side / 2} ${y - side / 2}h${side}v${side}h${-side}z`;
}

function ring({ x, y }: Point, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

/** The point at a distance from one point towards another, and to the side of that line. */
function towards(from: Point, to: Point, distance: number, aside = 0): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  return `${from.x + dx * distance - dy * aside} ${from.y + dy * distance + dx * aside}`;
}

/** A barbed arrow keeps to one side, so that two units that attack each other can be told apart. */
export function arrow(points: readonly Point[], barbed = false): string {
  const way = points.filter(({ x, y }, index) => x !== points[index - 1]?.x || y !== points[index - 1]?.y);
  const [start, second] = way;
  if (!start || !second) return ring(points[0]!, 0.2);
  const [before, end] = way.slice(-2) as [Point, Point];
  const [aside, short] = barbed ? [0.16, 0.3] : [0, 0.08];
  const back = (distance: number, spread = 0): string =>
    towards(end, before, short + distance, spread - aside);
  const corners = way.slice(1, -1).map(({ x, y }) => `L${x} ${y}`);
  const shaft = `M${towards(start, second, barbed ? 0.26 : 0.4, aside)}${corners.join('')}L${back(0)}`;
  if (barbed) return `${shaft}M${back(0.17, 0.085)}L${back(0)}L${back(0.17, -0.085)}z`;
  return `${shaft}M${back(0.18, 0.17)}L${back(0)}L${back(0.18, -0.17)}`;
}

/** The board as an overlay sees it. What is drawn over it measures in units' widths, so it suits a board of any size. */
export interface OverlaySpace {
  bounds: Box;
  unitSize: number;
  wraps: boolean;
}

export function spaceOf(
  { wraps = false }: ReplayGame,
  { isContinuous }: Recording,
  { unitSize }: FullScene,
  board: Board,
): OverlaySpace {
  return { bounds: boundsOf(board, isContinuous), unitSize, wraps };
}

export function inOverlay({ x, y }: Point, { unitSize }: OverlaySpace): Point {
  return { x: x / unitSize, y: y / unitSize };
}

/** A figure's points in the overlay. On a board that wraps, it is drawn once for each side on which some of it shows. */
export function copiesOf(points: readonly Point[], space: OverlaySpace, reach = 0): Point[][] {
  const { bounds, wraps } = space;
  const shifts = (axis: 'x' | 'y', size: number): number[] => {
    if (!wraps) return [0];
    const found: number[] = [];
    for (const point of points) {
      for (const end of [point[axis] - reach, point[axis] + reach]) {
        const shift = -Math.floor((end - bounds[axis]) / size) * size;
        if (!found.includes(shift)) found.push(shift);
      }
    }
    return found;
  };
  const copies: Point[][] = [];
  for (const dx of shifts('x', bounds.width)) {
    for (const dy of shifts('y', bounds.height))
      copies.push(points.map(({ x, y }) => inOverlay({ x: x + dx, y: y + dy }, space)));
  }
  return copies;
}

export function intentPath(from: Point, intent: Intent, space: OverlaySpace): string {
  const { kind, path = [], radius = 0 } = intent;
  const draw = (points: Point[]): string => {
    if (kind === 'guard') return ring(points[0]!, 0.47);
    if (kind === 'blast') return square(points[0]!, (2 * radius) / space.unitSize + 0.8);
    return arrow(points, kind === 'attack');
  };
  return copiesOf([from, ...path], space, radius)
    .map(draw)
    .join('');
}

export function outlined(path: string, color: string, width = 0.075): TemplateResult {
  return svg`<g fill="none" stroke-linecap="round" stroke-linejoin="round">
    <path d=${path} stroke=${INK} stroke-width=${width + 0.07} stroke-opacity="0.8" />
    <path d=${path} stroke=${color} stroke-width=${width} />
  </g>`;
}

/** Cuts off what lies past the edges of the board. */
export function onBoard(
  { bounds: { x, y, width, height }, unitSize }: OverlaySpace,
  content: unknown,
): TemplateResult {
  return svg`<svg x=${x} y=${y} width=${width} height=${height} viewBox="${x} ${y} ${width} ${height}"><g transform="scale(${unitSize})">${content}</g></svg>`;
}

/** Browsers keep text above a least size, so it is set this large and then scaled. */
const FONT_SIZE = 16;
/** A label is this share of a unit high, but never less than so many pixels. */
const SHARE_OF_UNIT = 0.32;
const LEAST_PIXELS = 11;

/** An upper bound, in ems. Wide scripts and emoji take about one each. */
function widthOf(text: string): number {
  return Array.from(text).reduce(
    (sum, character) => sum + (/[\u1100-\u{10ffff}MWmw@%]/u.test(character) ? 1.15 : 0.76),
    0,
  );
}

/** Text at a point of the overlay, moved in from the board's edge if it would be cut there. */
export function label(
  text: string,
  at: Point,
  color: string,
  space: OverlaySpace,
  unitPixels: number,
): TemplateResult {
  const [start, size] = [
    inOverlay(space.bounds, space),
    inOverlay({ x: space.bounds.width, y: space.bounds.height }, space),
  ];
  const height = Math.min(Math.max(SHARE_OF_UNIT, LEAST_PIXELS / unitPixels), size.x / (widthOf(text) + 0.5));
  const [half, pad] = [(widthOf(text) * height) / 2, height / 4];
  const [left, right] = [start.x + pad, start.x + size.x - pad];
  const [x, anchor] =
    at.x - half < left ? [left, 'start'] : at.x + half > right ? [right, 'end'] : [at.x, 'middle'];
  const y = clamp(at.y, start.y + 0.7 * height, start.y + size.y - 0.7 * height);
  return svg`<text transform="translate(${x} ${y}) scale(${height / FONT_SIZE})" text-anchor=${anchor} fill=${color} stroke=${inkOn(color)}>${text}</text>`;
}
