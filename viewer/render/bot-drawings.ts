/** Turns what the bots drew on a turn into shapes on the board, for the debugger and for exports. */

import type { Recording } from '../../engine/game/game.ts';
import { botBoardOf, logOf, unitOfLine } from '../../engine/replay/bot-log.ts';
import { playerName } from '../../engine/replay/narrate.ts';
import type { BotBoard, BotShape } from '../../formats/drawing-lines.ts';
import type { DrawnBoard } from '../../formats/drawn/model.ts';
import type { FullScene } from '../scenes/registry.ts';
import type { HeatMap } from './heat.ts';
import { boundsOf, type Size } from './layout.ts';
import type { Box, Point } from './scene.ts';
import type { BoardShape } from './shapes.ts';

/** Whose drawing it is. */
export interface Author {
  player: number;
  unit: number | null;
  layer: string | undefined;
}

/** Where a bot's coordinates lie on the board. */
interface Grid {
  /** Of its 0, 0. */
  origin: Point;
  /** Of a cell, if the bot has a grid of its own. */
  size?: Size;
}

/** Another referee's picture must show through, since it cannot be told where its units are. */
const HEAT_OPACITY = { floor: 0.72, picture: 0.45 };
const LABEL_DROPS = [0, -0.5, 0.5, -0.75, 0.75, -1, 1];

/** Where there is none, the stage has at most a notice that says so. */
function hasPicture({ header, turns }: Recording): boolean {
  const isSeen = (kind: unknown): boolean => kind !== 'group';
  const kinds = (header.board as DrawnBoard).entities.map(({ kind }) => kind).filter(isSeen);
  if (kinds.length > 1 || kinds.some((kind) => kind !== 'text')) return true;
  return turns.some(({ events }) => events.some(({ type, kind }) => type === 'create' && isSeen(kind)));
}

/** By default the whole stage, and without a picture its middle, in square cells. */
function areaOf({ width, height, area }: BotBoard, stage: Box, isPlain: boolean): Box {
  if (area || !isPlain) return area ?? stage;
  const side = 0.96 * Math.min(stage.width / width, stage.height / height);
  const [across, down] = [side * width, side * height];
  return { x: (stage.width - across) / 2, y: (stage.height - down) / 2, width: across, height: down };
}

function gridOf({ width, height }: BotBoard, area: Box): Grid {
  const size = { width: area.width / width, height: area.height / height };
  return { origin: { x: area.x + size.width / 2, y: area.y + size.height / 2 }, size };
}

/** On a board that wraps, a step from one edge to the other crosses that edge. */
function acrossEdges(points: Point[], { width, height }: Size): Point[] {
  const short = (step: number, side: number): number =>
    side > 2 && Math.abs(step) === side - 1 ? -Math.sign(step) : step;
  let last = points[0]!;
  return points.map(({ x, y }, index) => {
    const from = points[index - 1] ?? last;
    return (last = { x: last.x + short(x - from.x, width), y: last.y + short(y - from.y, height) });
  });
}

function place({ origin, size }: Grid, { x, y }: Point): Point {
  return { x: origin.x + x * (size?.width ?? 1), y: origin.y + y * (size?.height ?? 1) };
}

function placeShape(
  recording: Recording,
  grid: Grid,
  shape: Exclude<BotShape, { kind: 'heat' }>,
  teamColor: string,
): BoardShape {
  const { size } = grid;
  const color = shape.color ?? (shape.kind === 'label' ? undefined : teamColor);
  const common = { at: place(grid, shape.at), color, size, sparesHp: true };
  if (shape.kind === 'arrow') return { ...shape, ...common, to: place(grid, shape.to) };
  if (shape.kind === 'circle') {
    const radii = { width: shape.radius * (size?.width ?? 1), height: shape.radius * (size?.height ?? 1) };
    return { kind: 'range', ...common, radii };
  }
  if (shape.kind !== 'path') return { ...shape, ...common, drops: LABEL_DROPS };
  const points = [shape.at, ...shape.through].map((point) => place(grid, point));
  const through = (recording.game.wraps ? acrossEdges(points, recording.header.board) : points).slice(1);
  return { kind: 'path', ...common, through };
}

/** A continuous board has no cells, so those of a heat map are as large as its numbers lie apart. */
function spacingOf(cells: readonly Point[], unitSize: number): Size {
  const [across, down] = (['x', 'y'] as const).map((axis) => {
    const places = [...new Set(cells.map((cell) => cell[axis]))].sort((a, b) => a - b);
    const gaps = places.slice(1).map((at, index) => at - places[index]!);
    return places.length < 3 ? undefined : Math.max(unitSize / 4, Math.min(...gaps));
  });
  return { width: across ?? down ?? unitSize, height: down ?? across ?? unitSize };
}

/** The last number for each cell of the board. */
function cellsOnBoard({ game, header, isContinuous }: Recording, cells: HeatMap['cells']): HeatMap['cells'] {
  const { x: left, y: top, width, height } = boundsOf(header.board, isContinuous);
  const wrap = (at: number, start: number, side: number): number =>
    game.wraps ? at - side * Math.floor((at - start) / side) : at;
  const byPlace = new Map<string, HeatMap['cells'][number]>();
  for (const cell of cells) {
    const [x, y] = [wrap(cell.x, left, width), wrap(cell.y, top, height)];
    if (x >= left && y >= top && x <= left + width && y <= top + height)
      byPlace.set(`${x} ${y}`, { x, y, value: cell.value });
  }
  return [...byPlace.values()];
}

/** Each bot has a heat map for each of its layers, whose scale runs from its lowest number to its highest. */
export function botDrawings(
  recording: Recording,
  { colors, unitSize }: FullScene,
  turn: number,
  isShown: (author: Author) => boolean = () => true,
): BoardShape[] {
  const { game, header, isContinuous } = recording;
  const [shapes, maps]: [BoardShape[], (HeatMap & { player: number })[]] = [[], []];
  const answers = recording.turnAt(turn)?.answers ?? [];
  const isPlain = game.drawing !== undefined && !hasPicture(recording);
  let places: Map<number, Point> | undefined;
  const placeOf = (unit: number): Point | undefined =>
    (places ??= new Map(recording.boardAt(turn - 1).units.map((each) => [each.id, each]))).get(unit);
  for (const [player, answer] of answers.entries()) {
    const board = game.drawing && botBoardOf(recording, player);
    const area = board && areaOf(board, boundsOf(header.board, true), isPlain);
    const own = area ? gridOf(board, area) : { origin: { x: 0, y: 0 } };
    if (area && isPlain && !shapes.some(({ kind }) => kind === 'grid'))
      shapes.push({ kind: 'grid', area, columns: board.width, rows: board.height });
    const heat = new Map<string | undefined, HeatMap['cells']>();
    for (const line of logOf(answer)) {
      const { mark, layer } = line;
      const unit = unitOfLine(answer, line);
      if (!mark || !('at' in mark) || !isShown({ player, unit, layer })) continue;
      const grid = unit === null ? own : { origin: placeOf(unit) ?? own.origin };
      if (mark.kind !== 'heat') shapes.push(placeShape(recording, grid, mark, colors[player]!));
      else
        (heat.get(layer) ?? heat.set(layer, []).get(layer)!).push({
          ...place(grid, mark.at),
          value: mark.value,
        });
    }
    for (const [title = '', given] of heat) {
      const cells = cellsOnBoard(recording, given);
      const values = cells.map(({ value }) => value);
      const size = own.size ?? (isContinuous ? spacingOf(cells, unitSize) : { width: 1, height: 1 });
      const opacity = HEAT_OPACITY[game.drawing && !isPlain ? 'picture' : 'floor'];
      if (cells.length > 0)
        maps.push({
          player,
          title,
          cells,
          size,
          opacity,
          low: Math.min(...values),
          high: Math.max(...values),
        });
    }
  }
  if (maps.some(({ player }) => player !== maps[0]!.player))
    for (const map of maps)
      map.title = [playerName(recording, map.player, turn), map.title].filter(Boolean).join(', ');
  return maps.length > 0 ? [{ kind: 'heat', maps }, ...shapes] : shapes;
}

/** The number of each heat map at a point of the board, in words. */
export function describeHeat(
  { game, header }: Recording,
  shapes: readonly BoardShape[],
  point: Point,
): string[] {
  const distance = (by: number, side: number): number =>
    Math.abs(game.wraps ? by - side * Math.round(by / side) : by);
  const { width, height } = header.board;
  return shapes
    .flatMap((shape) => (shape.kind === 'heat' ? shape.maps : []))
    .flatMap(({ title, cells, size }) => {
      const cell = cells.findLast(
        ({ x, y }) =>
          distance(x - point.x, width) <= size.width / 2 && distance(y - point.y, height) <= size.height / 2,
      );
      return cell
        ? `${title && `${title}: `}${Number.isInteger(cell.value) ? cell.value : Number(cell.value.toPrecision(7))}`
        : [];
    });
}
