import type { AllValues } from '../../../formats/drawn/properties.ts';
import { interpolate, valuesOf } from '../../../engine/games/drawn/interpolate.ts';
import type { DrawnBoard, Entity, StateEvent } from '../../../formats/drawn/model.ts';
import { applyDrawnEvent, cyclesAt, eventsOf, timeAt } from '../../../engine/games/drawn/board.ts';
import type { Recording } from '../../../engine/game/game.ts';
import { turnsOver } from '../../../engine/replay/position.ts';
import { DRAWN_LIMITS } from '../../../formats/limits.ts';
import type { Turn } from '../../../formats/replay/model.ts';
import { IDENTITY, localMatrix, type Matrix, multiply } from './matrix.ts';

/** An entity at one instant. */
export interface Item {
  entity: Entity;
  values: AllValues;
  /** How many cycles an animation has run. */
  cycles: number;
  /** True if it, or a group around it, is changing its place or size. */
  isMoving: boolean;
  /** From its own coordinates to the stage's. */
  matrix: Matrix;
  /** Those to paint, from bottom to top. */
  children: Item[];
  mask?: Item;
}

interface Step {
  event: StateEvent;
  before: Entity;
  after: Entity;
}

const GEOMETRY = ['x', 'y', 'scaleX', 'scaleY', 'rotation', 'width', 'height'] as const;

/** The states that the entities pass through on one turn. Without a turn, they rest. */
class TurnStates {
  private readonly board: DrawnBoard;
  private readonly steps = new Map<number, Step[]>();

  constructor(
    readonly recording: Recording,
    readonly start: number,
    readonly turn: Turn | undefined,
  ) {
    const board = (this.board = recording.boardAt(start) as DrawnBoard);
    board.time = [board.time[1], board.time[1]];
    for (const event of eventsOf(turn)) {
      const before = event.type === 'state' && board.entities[event.entity - 1];
      applyDrawnEvent(board, event);
      if (!before) continue;
      if (!this.steps.has(event.entity)) this.steps.set(event.entity, []);
      this.steps.get(event.entity)!.push({ event, before, after: board.entities[event.entity - 1]! });
    }
  }

  /** By id, those that are there at this point from 0 to 1 of the turn. They are not placed in their groups yet. */
  itemsAt(at: number): (Item | undefined)[] {
    const ms = timeAt(this.board, at);
    return [undefined, ...this.board.entities.map((entity, index) => this.itemAt(entity, index + 1, at, ms))];
  }

  private itemAt(entity: Entity, id: number, at: number, ms: number): Item | undefined {
    const steps = this.steps.get(id);
    const index = steps?.findIndex(({ event }) => event.at > at) ?? -1;
    const next = steps?.[index];
    const from = next?.before ?? entity;
    if (!from.values) return undefined;
    const cycles = entity.kind === 'animation' ? cyclesAt(from, ms) : 0;
    const item: Item = {
      entity,
      values: valuesOf(from),
      cycles,
      isMoving: false,
      matrix: IDENTITY,
      children: [],
    };
    const since = steps?.[index - 1]?.event.at ?? 0;
    if (!next || at === since) return item;
    const u = (at - since) / (next.event.at - since);
    const values = interpolate(from, next.after, next.event.curves, u);
    // An animation runs backwards into a restart.
    if (next.event.values.restart) item.cycles = cyclesAt(from, timeAt(this.board, since)) * (1 - u);
    return { ...item, values, isMoving: GEOMETRY.some((key) => values[key] !== item.values[key]) };
  }
}

/** Puts each item in its group, and gives those of no group. Masks get their place, but are not painted. */
function arrange(items: readonly (Item | undefined)[], toggles: ReadonlyMap<string, boolean>): Item[] {
  const parents = new Int32Array(items.length);
  const masks = new Set<Item | undefined>();
  for (const [id, item] of items.entries()) {
    if (item?.entity.kind === 'group') for (const child of item.values.children) parents[child] = id;
    if (item?.values.mask) masks.add((item.mask = items[item.values.mask]));
  }
  const roots: Item[] = [];
  for (const [id, item] of items.entries()) if (item) (items[parents[id]!]?.children ?? roots).push(item);
  const isShown = (item: Item): boolean => {
    const { toggle } = item.entity;
    const isToggledOff = toggle !== undefined && (toggles.get(toggle[0]) ?? false) !== toggle[1];
    return item.values.visible && !isToggledOff && !masks.has(item);
  };
  // Inside a turn, groups may nest deeper than they are allowed to at its end.
  const place = (siblings: Item[], parent: Item | undefined, depth: number): Item[] => {
    for (const item of siblings) {
      if (!item.values.visible && item.children.length === 0 && !masks.has(item)) continue;
      item.matrix = multiply(parent?.matrix ?? IDENTITY, localMatrix(item.values));
      item.isMoving ||= parent?.isMoving ?? false;
      if (item.children.length > 0)
        item.children = depth < DRAWN_LIMITS.depth ? place(item.children, item, depth + 1) : [];
    }
    return siblings.filter(isShown).sort((a, b) => a.values.z - b.values.z);
  };
  return place(roots, undefined, 0);
}

/** Gives what a drawn replay shows at any position. It keeps the latest turn, which playing asks for again and again. */
export function createItemFinder(
  toggles: ReadonlyMap<string, boolean>,
): (recording: Recording, position: number) => Item[] {
  let states: TurnStates | undefined;
  return (recording, position) => {
    const start = turnsOver(position);
    const at = Math.max(0, Math.round((position - start) * 1e6) / 1e6);
    const turn = at > 0 ? recording.turnAt(start + 1) : undefined;
    if (states?.recording !== recording || states.start !== start || states.turn !== turn)
      states = new TurnStates(recording, start, turn);
    return arrange(states.itemsAt(at), toggles);
  };
}
