import { InputError } from '../../formats/errors.ts';
import type { Board } from '../../formats/replay/model.ts';

/** For `apply`: an event about a unit that is not there means that the replay is damaged. */
export function unitOn<B extends Board>(board: B, id: number): B['units'][number] {
  const unit = board.units.find((candidate) => candidate.id === id);
  if (!unit) throw new InputError(`unit ${id} is not on the board.`);
  return unit;
}

export function removeUnit(board: Board, id: number): void {
  board.units.splice(board.units.indexOf(unitOn(board, id)), 1);
}

/** The `unit` in the order of a player who answers for itself. No unit has such an id. */
export function ownOrderId(player: number): number {
  return -1 - player;
}

export function isUnitId(id: number): boolean {
  return id >= 0;
}

/** What users call an order by: its unit's id, or else its player's number. Overrides and cases go by it. */
export function orderNumber(id: number): number {
  return isUnitId(id) ? id : -1 - id;
}
