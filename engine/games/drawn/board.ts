import { DRAWN_LIMITS } from '../../../formats/drawn/limits.ts';
import type { DrawnBoard, DrawnEvent, Entity, StateEvent } from '../../../formats/drawn/model.ts';
import { DEFAULTS, type Values } from '../../../formats/drawn/properties.ts';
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
