import { svg, type TemplateResult } from 'lit';
import { clamp } from '../../../engine/replay/position.ts';
import type { Point } from '../../render/scene.ts';
import { inkOn } from '../../render/theme.ts';
import { inOverlay, type OverlaySpace } from './arrows.ts';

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
