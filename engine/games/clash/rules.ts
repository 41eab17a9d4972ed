import * as v from 'valibot';
import { LIMITS } from '../../../formats/limits.ts';
import { integer, validate } from '../../../formats/validate.ts';

export const CLASH_RULES = {
  width: 15,
  height: 15,
  turns: 100,
  robotHp: 10,
  collisionDamage: 1,
  attackDamage: 2,
  explosionDamage: 4,
  /** A guard divides each hit by this, rounding down. */
  guardDivisor: 2,
  firstSpawnRounds: 1,
  spawnEvery: 5,
  spawnRounds: 2,
  spawnTries: 15,
  firstAnswerMs: 1000,
  answerMs: 50,
};

export type ClashRules = typeof CLASH_RULES;

/** Any smaller, and a robot would be its own neighbour twice over. */
const side = integer(3, LIMITS.boardSide);
const damage = integer(0, 999);
const rounds = integer(0, 100);

const schema = v.object({
  width: side,
  height: side,
  robotHp: integer(1, 999),
  collisionDamage: damage,
  attackDamage: damage,
  explosionDamage: damage,
  guardDivisor: integer(1, 999),
  firstSpawnRounds: rounds,
  spawnEvery: integer(1, LIMITS.turns),
  spawnRounds: rounds,
  spawnTries: integer(1, 100),
});

export function checkRules(rules: unknown): void {
  validate(schema, rules, 'the rules');
}
