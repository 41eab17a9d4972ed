import { ATTACKS, COMMANDS, GUARD, MOVES, SELFDESTRUCTION } from '../../commands.ts';
import { CLASH_RULES } from '../../rules.ts';

/** An action is an index into `COMMANDS`. Add a direction to `MOVE` or `ATTACK`. */
export const HOLD = COMMANDS.indexOf(GUARD);
export const MOVE = COMMANDS.indexOf(MOVES[0]);
export const ATTACK = COMMANDS.indexOf(ATTACKS[0]);
export const EXPLODE = COMMANDS.indexOf(SELFDESTRUCTION);

/** The damage that each kind of hit does to a robot. */
export interface Hits {
  readonly collision: number;
  readonly attack: number;
  readonly blast: number;
}

function hitsDividedBy(divisor: number): Hits {
  return {
    collision: Math.floor(CLASH_RULES.collisionDamage / divisor),
    attack: Math.floor(CLASH_RULES.attackDamage / divisor),
    blast: Math.floor(CLASH_RULES.explosionDamage / divisor),
  };
}

export const EXPOSED = hitsDividedBy(1);
export const GUARDED = hitsDividedBy(CLASH_RULES.guardDivisor);

export function hitsOn(action: number): Hits {
  return action === HOLD ? GUARDED : EXPOSED;
}

export function opposite(direction: number): number {
  return (direction + 2) % 4;
}
