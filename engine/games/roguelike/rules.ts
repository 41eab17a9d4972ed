import * as v from 'valibot';
import { LIMITS } from '../../../formats/limits.ts';
import type { Rules } from '../../../formats/replay/model.ts';
import { integer, validate } from '../../../formats/validate.ts';
import type { Point, PotionKind } from './board.ts';

export interface RogueRules extends Rules {
  width: number;
  height: number;
  turnCost: number;
  /** `manhattan` or `euclidean`. */
  distance: string;
  hero: { hp: number; mp: number; score: number };
  /** By attack id. */
  attacks: { range: number; cost: number; damage: number }[];
  /** By type. */
  monsters: Record<number, { range: number; hp: number; damage: number }>;
  potions: Record<PotionKind, number>;
}

const MOST = 1_000_000;
const side = integer(9, LIMITS.boardSide);
const amount = integer(0, MOST);
const supply = integer(1, MOST);
const range = v.custom<number>(
  (value) => typeof value === 'number' && value >= 0 && value <= 200,
  'must be a number from 0 to 200',
);
const attack = v.object({ range, cost: amount, damage: amount });
const monster = v.object({ range, hp: supply, damage: amount });

const schema = v.object({
  width: side,
  height: side,
  turnCost: amount,
  distance: v.picklist(['manhattan', 'euclidean'], 'must be manhattan or euclidean'),
  hero: v.object({ hp: supply, mp: amount, score: supply }),
  attacks: v.tuple([attack, attack, attack, attack]),
  monsters: v.object({ 1: monster, 2: monster, 3: monster, 4: monster, 5: monster, 6: monster }),
  potions: v.object({ health: amount, magic: amount, damage: amount, score: amount }),
});

export function checkRules(rules: unknown): void {
  validate(schema, rules, 'the rules');
}

/** Walls do not count. */
export function inRange(from: Point, to: Point, range: number, rules: RogueRules): boolean {
  const dx = Math.abs(from.x - to.x);
  const dy = Math.abs(from.y - to.y);
  return (rules.distance === 'euclidean' ? Math.sqrt(dx * dx + dy * dy) : dx + dy) <= range;
}
