/** A referee with cg-brutaltester's command line: the file that describes one, and what it prints. */

import * as v from 'valibot';
import { LIMITS } from '../limits.ts';
import { readRulesFile } from '../settings.ts';
import { splitLines } from '../text.ts';
import { integer, validate } from '../validate.ts';

export const SEED_PLACE = '{seed}';

const count = integer(1, LIMITS.players);
const range = v.pipe(
  v.strictTuple([count, count]),
  v.check(([fewest, most]) => fewest <= most, 'must have the lower number first'),
);

const descriptionSchema = v.strictObject({
  referee: v.pipe(v.string(), v.regex(/\S/, 'must be a command')),
  players: v.optional(
    v.union([count, range], `must be a number from 1 to ${LIMITS.players}, or a range such as [2, 4]`),
    2,
  ),
  seed: v.optional(
    v.pipe(v.string(), v.includes(SEED_PLACE, `must hold ${SEED_PLACE}`)),
    `-seed ${SEED_PLACE}`,
  ),
  assets: v.optional(v.string()),
  runView: v.optional(v.boolean()),
});

export type RefereeDescription = v.InferOutput<typeof descriptionSchema>;

export function checkDescription(value: unknown): RefereeDescription {
  return validate(descriptionSchema, value, "the referee's description");
}

export function parseDescription(text: string): RefereeDescription {
  return checkDescription(
    readRulesFile(
      text,
      'A referee is described by one JSON object, such as {"referee": "java -jar referee.jar"}',
    ),
  );
}

/** The scores are the last numbers that stand alone, after any logging and before the `key=value` lines. */
export function parseReport(stdout: string, players: number): { scores?: number[]; seed?: string } {
  const lines = splitLines(stdout).filter((line) => line.trim() !== '');
  const isScores = (line: string): boolean =>
    line
      .trim()
      .split(/\s+/)
      .every((word) => /^-?\d+(\.\d+)?$/.test(word));
  const end = lines.findLastIndex(isScores) + 1;
  const start = lines.slice(0, end).findLastIndex((line) => !isScores(line)) + 1;
  const numbers = lines.slice(start, end).flatMap((line) => line.trim().split(/\s+/).map(Number));
  const seeds = lines.slice(end).flatMap((line) => /^\s*seed\s*=\s*(\S+)/.exec(line)?.[1] ?? []);
  return { scores: numbers.length >= players ? numbers.slice(-players) : undefined, seed: seeds.at(-1) };
}
