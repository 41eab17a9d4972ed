/** Heat maps and their legends. */

import { fill, linear, rounded } from './brush.ts';
import { type Size, toPixels } from './layout.ts';
import type { Point } from './scene.ts';
import type { Surface } from './picture.ts';
import { fade, INK, mix } from './theme.ts';

export interface HeatMap {
  title: string;
  cells: (Point & { value: number })[];
  /** Of a cell, in the board's coordinates. */
  size: Size;
  low: number;
  high: number;
  opacity: number;
}

/** Viridis, whose lightness rises evenly, also for colour-blind people. */
const STOPS = [
  '#440154',
  '#472d7b',
  '#3b528b',
  '#2c728e',
  '#21918c',
  '#28ae80',
  '#5ec962',
  '#addc30',
  '#fde725',
];
const STEPS_BETWEEN = 32;
const SCALE = Array.from({ length: (STOPS.length - 1) * STEPS_BETWEEN + 1 }, (_, step) => {
  const stop = Math.floor(step / STEPS_BETWEEN);
  return mix(STOPS[stop]!, STOPS[stop + 1] ?? STOPS[stop]!, step / STEPS_BETWEEN - stop);
});
const MOST_LEGENDS = 4;

export function heatColor({ low, high }: Pick<HeatMap, 'low' | 'high'>, value: number): string {
  // Halves, since the difference of two numbers may be too large for one.
  const share = high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
  return SCALE[Math.round(share * (SCALE.length - 1))]!;
}

/** Where maps share a cell, only the last shows, since a blend would be no colour of the scale. */
export function paintHeat({ context, layout, tiles }: Surface, maps: readonly HeatMap[]): void {
  const painted = new Set<number>();
  for (const map of maps.toReversed()) {
    const [across, down] = [(map.size.width * layout.cell) / 2, (map.size.height * layout.cell) / 2];
    context.globalAlpha = map.opacity;
    for (const cell of map.cells) {
      context.fillStyle = heatColor(map, cell.value);
      for (const tile of tiles) {
        const { x, y } = toPixels(layout, { x: cell.x + tile.x, y: cell.y + tile.y });
        // On whole pixels, so that neighbours leave no seam.
        const [left, top] = [Math.round(x - across), Math.round(y - down)];
        const [width, height] = [Math.round(x + across) - left, Math.round(y + down) - top];
        const key = left * 2 ** 20 + top;
        if (width * height === 0 || painted.has(key)) continue;
        painted.add(key);
        context.fillRect(left, top, width, height);
      }
    }
  }
}

function shortFigure(value: number): string {
  if (Math.abs(value) >= 1e7) return value.toExponential(2);
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** Both ends, with as many digits as it takes to tell them apart. */
function endsOf({ low, high }: HeatMap): string[] {
  const ends = [low, high].map(shortFigure);
  return ends[0] === ends[1] ? [low, high].map((value) => String(Number(value.toPrecision(10)))) : ends;
}

/** In the canvas's top right corner. */
export function paintLegends({ context, font, picture }: Surface, maps: readonly HeatMap[]): void {
  const size = font.leastSize;
  context.font = `600 ${size.toFixed(2)}px ${font.family}`;
  const [gap, bar, rowHeight] = [0.5 * size, 6 * size, 1.5 * size];
  const rows = maps.slice(-MOST_LEGENDS).map((map) => [map.title, ...endsOf(map)]);
  const [title = 0, low = 0, high = 0] = [0, 1, 2].map((column) =>
    Math.min(0.25 * picture.width, Math.max(...rows.map((row) => context.measureText(row[column]!).width))),
  );
  const lead = title && title + 2 * gap;
  const [width, height] = [lead + low + bar + high + 4 * gap, rows.length * rowHeight + gap / 2];
  const [x, y] = [picture.width - width, 0];
  fill(context, rounded(x, y, width, height, gap), fade(INK, 0.88));
  const start = x + lead + low + 2 * gap;
  context.direction = 'ltr';
  for (const [index, [name, from, to]] of rows.entries()) {
    const middle = y + gap / 4 + (index + 0.5) * rowHeight;
    const write = (text: string, at: number, room: number, align: CanvasTextAlign, color: string): void => {
      context.textAlign = align;
      context.fillStyle = color;
      context.fillText(text, at, middle + 0.36 * size, room + 1);
    };
    write(name!, x + gap, title, 'left', '#b9c4de');
    write(from!, start - gap, low, 'right', '#ffffff');
    write(to!, start + bar + gap, high, 'left', '#ffffff');
    const scale = linear(context, [start, 0, start + bar, 0], ...STOPS);
    fill(context, rounded(start, middle - 0.35 * size, bar, 0.7 * size, 0.2 * size), scale);
  }
}
