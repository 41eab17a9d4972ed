import * as v from 'valibot';
import { InputError } from '../../../formats/errors.ts';
import type { Board, Unit } from '../../../formats/replay/model.ts';
import { integer, validate } from '../../../formats/validate.ts';

export interface Point {
  x: number;
  y: number;
}

/** The hero belongs to player 0. Potions and exits have 0 HP. */
export interface RogueUnit extends Unit {
  hp: number;
  /** As in map files. */
  type: number;
}

export const OUTCOMES = ['escaped', 'died', 'out-of-score', 'out-of-turns'] as const;

export type Outcome = (typeof OUTCOMES)[number];

export interface RogueBoard extends Board {
  /** Rows of `.` and `#`. */
  maze: string[];
  /** By id: the protocol's entities, and then the hero, who stays even when dead. */
  units: RogueUnit[];
  mp: number;
  score: number;
  /** What damage potions have added to every attack. */
  bonus: number;
  outcome: Outcome | null;
}

export const POTIONS = ['health', 'magic', 'damage', 'score'] as const;

export type PotionKind = (typeof POTIONS)[number];

export const TYPES = { hero: 0, exit: 7, health: 8, magic: 9, damage: 10, score: 11 } as const;

/** By type. */
export const TYPE_NAMES = ['hero', 'slime', 'orc', 'archer', 'bat', 'wraith', 'dragon', 'exit'].concat(
  POTIONS.map((kind) => `${kind} potion`),
);

/** By attack id. */
export const ATTACK_NAMES = ['sword', 'spear', 'fireball', 'lightning'];

export function isMonster(type: number): boolean {
  return type > TYPES.hero && type < TYPES.exit;
}

export function potionOf(type: number): PotionKind | undefined {
  return POTIONS[type - TYPES.health];
}

export function heroOf(board: RogueBoard): RogueUnit {
  return board.units.at(-1)!;
}

const count = integer(0);
const schema = v.object({
  width: count,
  height: count,
  maze: v.array(v.pipe(v.string(), v.regex(/^[.#]*$/, 'must hold only . and #'))),
  units: v.array(v.object({ type: integer(0, TYPES.score), player: v.nullable(count) })),
  mp: count,
  score: count,
  bonus: count,
  outcome: v.nullable(v.picklist(OUTCOMES)),
});

export function checkBoard(board: unknown): void {
  const { width, height, maze, units } = validate(schema, board, 'the board');
  if (maze.length !== height || maze.some((row) => row.length !== width)) {
    throw new InputError('the maze is not the size of the board.');
  }
  const heroes = units.filter(({ type, player }) => type === TYPES.hero || player !== null);
  const last = units.at(-1);
  if (heroes.length !== 1 || last?.type !== TYPES.hero || last.player !== 0) {
    throw new InputError('the last unit, and no other, must be the hero.');
  }
}
