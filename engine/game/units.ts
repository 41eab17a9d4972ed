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

/** The unit of an order, or null for a player's own. */
export function unitOrNull(id: number): number | null {
  return isUnitId(id) ? id : null;
}

/** The reverse: the `unit` in the order that something is about. */
export function orderId({ player, unit }: { player: number; unit: number | null }): number {
  return unit ?? ownOrderId(player);
}

export function isUnitId(id: number): boolean {
  return id >= 0;
}

/** What users call an order by: its unit's id, or else its player's number. Overrides and cases go by it. */
export function orderNumber(id: number): number {
  return isUnitId(id) ? id : -1 - id;
}
