import type { EventTable } from '../../../formats/replay/model.ts';
import type { EventOf } from '../../game/game.ts';
import { OUTCOMES, POTIONS } from './board.ts';
import { DIRECTIONS } from './maze.ts';

export const Phase = { hero: 0, monsters: 1, pickup: 2 } as const;

const REFUSALS = [
  'off-map',
  'wall',
  'no-way',
  'no-such-attack',
  'no-monster',
  'out-of-range',
  'no-mp',
] as const;

export type Refusal = (typeof REFUSALS)[number];

export const ROGUE_EVENTS = {
  step: { unit: 'unit', direction: DIRECTIONS },
  wait: { unit: 'unit' },
  /** `blocked` is the attack that a `MOVE` makes on a monster in its way. */
  attack: {
    unit: 'unit',
    target: 'unit',
    attack: 'int',
    damage: 'int',
    cost: 'int',
    cause: ['ordered', 'blocked'],
  },
  kill: { unit: 'unit', target: 'unit' },
  refusal: { unit: 'unit', reason: REFUSALS },
  /** A monster hits the hero. */
  hit: { unit: 'unit', target: 'unit', damage: 'int' },
  pickup: { unit: 'unit', potion: 'unit', kind: POTIONS, amount: 'int' },
  /** What the turn took off the score. */
  toll: { amount: 'int' },
  end: { unit: 'unit', outcome: OUTCOMES },
} as const satisfies EventTable;

export type RogueEvent = EventOf<typeof ROGUE_EVENTS>;
