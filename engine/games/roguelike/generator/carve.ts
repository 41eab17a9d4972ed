import type { Size } from '../../../../formats/roguelike/map.ts';
import type { Random } from '../../../game/random.ts';
import type { Point } from '../board.ts';

export interface Room extends Point, Size {}

/** The floor is cut into plots of about this size, with a room on each. */
const PLOT = { width: 7, height: 6 };
const SMALLEST_ROOM = 3;

/** Where each plot starts along one side, and where the last one ends. */
function cuts(length: number, plot: number): number[] {
  const count = Math.max(2, Math.round((length - 1) / plot));
  return Array.from({ length: count + 1 }, (_, index) => 1 + Math.round((index * (length - 1)) / count));
}

/** A stretch over the middle of a plot, which keeps its last cell for the wall. A crossing is only that middle. */
function stretch(
  random: Random,
  from: number,
  to: number,
  isCrossing: boolean,
): [start: number, length: number] {
  const space = to - from - 1;
  const middle = from + (space >> 1);
  const length = isCrossing ? 1 : Math.max(SMALLEST_ROOM, space - random.pick([0, 0, 0, 1, 1, 2, 3]));
  const [first, last] = [Math.max(from, middle - length + 1), Math.min(middle, from + space - length)];
  return [first + random.below(last - first + 1), length];
}

function dig(grid: string[][], a: Point, b: Point): void {
  for (let y = Math.min(a.y, b.y); y <= Math.max(a.y, b.y); y++) {
    grid[y]!.fill('.', Math.min(a.x, b.x), Math.max(a.x, b.x) + 1);
  }
}

/** Rooms on neighbouring plots always face each other somewhere, so a straight passage joins them. */
function join(grid: string[][], random: Random, a: Room, b: Room): void {
  const within = (from: number, to: number): number => from + random.below(to - from);
  if (b.x >= a.x + a.width) {
    const y = within(Math.max(a.y, b.y), Math.min(a.y + a.height, b.y + b.height));
    dig(grid, { x: a.x + a.width - 1, y }, { x: b.x, y });
  } else {
    const x = within(Math.max(a.x, b.x), Math.min(a.x + a.width, b.x + b.width));
    dig(grid, { x, y: a.y + a.height - 1 }, { x, y: b.y });
  }
}

/** Rounds the corners, or raises pillars clear of the edge. Neither cuts a way off. */
function decorate(grid: string[][], random: Random, { x, y, width, height }: Room): void {
  const style = width < 4 || height < 3 ? 'plain' : random.pick(['plain', 'round', 'pillars', 'pillars']);
  if (style === 'round' && height > 3) {
    for (const [row, outY] of [
      [y, -1],
      [y + height - 1, 1],
    ] as const) {
      for (const [column, outX] of [
        [x, -1],
        [x + width - 1, 1],
      ] as const) {
        if (grid[row + outY]![column] === '#' && grid[row]![column + outX] === '#') grid[row]![column] = '#';
      }
    }
  } else if (style === 'pillars') {
    const inner = (length: number): number[] =>
      length >= 5 ? [1, length - 2] : [...Array(length - 1).keys()].slice(1);
    for (const row of inner(height)) for (const column of inner(width)) grid[y + row]![x + column] = '#';
  }
}

/** Rooms that are all connected, with `loops` more passages than that takes. */
export function carve(random: Random, size: Size, loops: number): { maze: string[]; rooms: Room[] } {
  const grid = Array.from({ length: size.height }, () => Array<string>(size.width).fill('#'));
  const [xs, ys] = [cuts(size.width, PLOT.width), cuts(size.height, PLOT.height)];
  const columns = xs.length - 1;
  const rooms = ys.slice(1).flatMap((bottom, row) =>
    xs.slice(1).map((right, column): Room => {
      const isCrossing = column > 0 && column < columns - 1 && random.below(5) === 0;
      const [x, width] = stretch(random, xs[column]!, right, isCrossing);
      const [y, height] = stretch(random, ys[row]!, bottom, isCrossing);
      dig(grid, { x, y }, { x: x + width - 1, y: y + height - 1 });
      return { x, y, width, height };
    }),
  );
  const pairs = rooms.flatMap((_, a) => [
    ...((a + 1) % columns > 0 ? [[a, a + 1] as const] : []),
    ...(a + columns < rooms.length ? [[a, a + columns] as const] : []),
  ]);
  let groups = [...rooms.keys()];
  let spare = loops;
  for (const [a, b] of random.shuffle(pairs)) {
    const [kept, merged] = [groups[a]!, groups[b]!];
    if (kept === merged && spare-- <= 0) continue;
    groups = groups.map((group) => (group === merged ? kept : group));
    join(grid, random, rooms[a]!, rooms[b]!);
  }
  for (const room of rooms) decorate(grid, random, room);
  return { maze: grid.map((row) => row.join('')), rooms };
}
