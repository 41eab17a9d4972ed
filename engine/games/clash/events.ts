import type { Board, EventTable, Unit } from '../../../formats/replay/model.ts';
import type { EventOf } from '../../game/game.ts';
import { DIRECTIONS } from './commands.ts';

export interface ClashRobot extends Unit {
  hp: number;
  player: number;
}

export interface ClashBoard extends Board {
  /** By id. */
  units: ClashRobot[];
}

const HITS = ['collision', 'attack', 'explosion'] as const;

export const CLASH_EVENTS = {
  spawn: { unit: 'unit', player: 'int', x: 'int', y: 'int', hp: 'int' },
  guard: { unit: 'unit' },
  move: { unit: 'unit', direction: DIRECTIONS },
  /** A blocked move. `by` stood in the way, or wanted the same cell. */
  collision: { unit: 'unit', direction: DIRECTIONS, by: 'unit', cause: ['occupied', 'contested', 'swap'] },
  attack: { unit: 'unit', direction: DIRECTIONS, target: 'unit-or-null' },
  explosion: { unit: 'unit' },
  /** `amount` is what came off its HP, after a guard had taken `absorbed`. */
  damage: { unit: 'unit', by: 'unit', cause: HITS, amount: 'int', absorbed: 'int' },
  /** `by` dealt the hit that took it to 0 HP, or is the robot itself. */
  death: { unit: 'unit', by: 'unit', cause: [...HITS, 'selfdestruction'] },
} as const satisfies EventTable;

export type ClashEvent = EventOf<typeof CLASH_EVENTS>;

export type Hit = (typeof HITS)[number];
