import { DRAWN_LIMITS } from '../../../formats/drawn/limits.ts';
import type { DrawnBoard, DrawnEvent, Entity } from '../../../formats/drawn/model.ts';
import { InputError } from '../../../formats/errors.ts';
import { entityName } from './board.ts';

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
