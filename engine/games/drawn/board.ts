import { DRAWN_LIMITS } from '../../../formats/limits.ts';
import type { DrawnBoard, DrawnEvent, Entity, StateEvent } from '../../../formats/drawn/model.ts';
import { DEFAULTS, hasOutline, type Values } from '../../../formats/drawn/properties.ts';
import { InputError } from '../../../formats/errors.ts';
import type { Board, Turn } from '../../../formats/replay/model.ts';
import { quote } from '../../../formats/text.ts';

/** A drawn replay's events hold maps, which those of a game may not. */
export function eventsOf(turn: Pick<Turn, 'events'> | undefined): readonly DrawnEvent[] {
  return (turn?.events ?? []) as unknown[] as DrawnEvent[];
}

export function copyBoard(board: Board): DrawnBoard {
  const drawn = board as DrawnBoard;
  return { ...drawn, entities: drawn.entities.slice(), stats: drawn.stats.slice() };
}

export function entityName({ entities }: DrawnBoard, id: number): string {
  const { kind = 'entity', name } = entities[id - 1] ?? {};
  return `${kind} ${name ? quote(name) : id}`;
}

/** The replay's time at a point from 0 to 1 of the board's latest turn. */
export function timeAt({ time: [from, to] }: DrawnBoard, at: number): number {
  return from + (to - from) * at;
}

/** How many cycles an animation has run by then, if nothing changes it. */
export function cyclesAt({ values, cycles: [count, since] = [0, 0] }: Entity, ms: number): number {
  const { playing = DEFAULTS.animation.playing, cycleMs = DEFAULTS.animation.cycleMs } = values ?? {};
  return playing && cycleMs >= 1 ? count + Math.max(0, ms - since) / cycleMs : count;
}

function withState(entity: Entity, { values }: StateEvent, ms: number): Entity {
  const all: Values = { ...entity.values, ...values };
  if (entity.kind !== 'animation') return { ...entity, values: all };
  const { restart, ...lasting } = all;
  return { ...entity, values: lasting, cycles: [restart ? 0 : cyclesAt(entity, ms), ms] };
}

export function applyDrawnEvent(board: DrawnBoard, event: DrawnEvent): void {
  const { entities, stats } = board;
  if ('entity' in event) {
    const entity = entities[event.entity - 1];
    if (!entity) throw new InputError(`there is no entity ${event.entity}.`);
    if (event.type === 'state')
      entities[event.entity - 1] = withState(entity, event, timeAt(board, event.at));
    else if (event.type === 'tooltip') entities[event.entity - 1] = { ...entity, tooltip: event.text };
    else if (event.type === 'toggle')
      entities[event.entity - 1] = { ...entity, toggle: [event.name, event.when === 'on'] };
  } else if (event.type === 'create') {
    const { kind, name } = event;
    if (entities.push(name ? { kind, name } : { kind }) > DRAWN_LIMITS.entities)
      throw new InputError(`it has more than the limit of ${DRAWN_LIMITS.entities} entities.`);
  } else if (event.type === 'duration') {
    board.time = [board.time[1], board.time[1] + event.ms];
  } else if (event.type === 'stat') {
    if (!stats[event.player]) throw new InputError(`there is no player ${event.player}.`);
    stats[event.player] = { ...stats[event.player], [event.name]: event.value };
    if (Object.keys(stats[event.player]!).length > DRAWN_LIMITS.stats)
      throw new InputError(
        `player ${event.player} has more than the limit of ${DRAWN_LIMITS.stats} figures.`,
      );
  }
}

const NONE: readonly number[] = [];

function childrenOf({ kind, values }: Entity): readonly number[] {
  return (kind === 'group' && values?.children) || NONE;
}

/** What a board counts towards `DRAWN_LIMITS.entitiesByTurns`. */
export function entitiesAndMembers({ entities }: DrawnBoard): number {
  return entities.reduce((sum, entity) => sum + 1 + childrenOf(entity).length, 0);
}

/** By id, the group that holds each entity, or 0. Of several groups that list it, the newest has it. */
function parentsOf(entities: readonly Entity[]): Int32Array {
  const parents = new Int32Array(entities.length + 1);
  entities.forEach((entity, index) => {
    for (const child of childrenOf(entity)) parents[child] = index + 1;
  });
  return parents;
}

/** `next` has, by id, the entity that each leads to, or 0. */
function checkChains(board: DrawnBoard, next: Int32Array, words: { cycle: string; chain: string }): void {
  const depths = new Uint8Array(next.length);
  for (let id = 1; id < next.length; id++) {
    if (!next[id] || depths[id]) continue;
    const path = [id];
    for (let at = next[id]!; at && !depths[at] && path.length <= DRAWN_LIMITS.depth + 1; at = next[at]!) {
      if (path.includes(at))
        throw new InputError(`${entityName(board, at)} ${words.cycle}, which is a cycle.`);
      path.push(at);
    }
    const depth = path.length + depths[next[path.at(-1)!]!]!;
    if (depth > DRAWN_LIMITS.depth + 1)
      throw new InputError(
        `${entityName(board, id)} ${words.chain} deeper than the limit of ${DRAWN_LIMITS.depth}.`,
      );
    for (const [step, at] of path.entries()) depths[at] = depth - step;
  }
}

export function checkHierarchy(board: DrawnBoard): void {
  const { entities } = board;
  const masks = new Int32Array(entities.length + 1);
  entities.forEach(({ values }, index) => (masks[index + 1] = values?.mask ?? 0));
  checkChains(board, parentsOf(entities), { cycle: 'lies inside itself', chain: 'lies in groups that nest' });
  checkChains(board, masks, { cycle: 'is masked by itself', chain: 'has masks that nest' });
}

export function changesHierarchy(event: DrawnEvent): boolean {
  return event.type === 'state' && ('children' in event.values || 'mask' in event.values);
}

/** Masking by a sprite, a text or a group takes a canvas of its own, and so does fading a flattened group. */
export function checkLayers({ entities }: DrawnBoard): void {
  const candidates: number[] = [];
  entities.forEach(({ values }, index) => (values?.mask || values?.flatten) && candidates.push(index + 1));
  if (candidates.length <= DRAWN_LIMITS.layers) return;
  const parents = parentsOf(entities);
  const layers = candidates.filter((id) => {
    const chain: Values[] = [];
    for (let at = id; at; at = parents[at]!) chain.push(entities[at - 1]!.values ?? {});
    if (chain.some(({ visible, alpha = 1 }) => visible === false || alpha <= 0)) return false;
    const { mask, flatten } = chain[0]!;
    const stencil = entities[(mask ?? 0) - 1];
    return (stencil && !hasOutline(stencil.kind)) || (flatten && chain.some(({ alpha = 1 }) => alpha < 1));
  });
  if (layers.length > DRAWN_LIMITS.layers)
    throw new InputError(
      `${layers.length} entities at once are masked by a sprite, a text or a group, or are flattened and faded. The limit is ${DRAWN_LIMITS.layers}: put them in one group, and mask that.`,
    );
}
