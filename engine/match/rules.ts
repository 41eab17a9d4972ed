import { InputError } from '../../formats/errors.ts';
import type { Rules } from '../../formats/replay/model.ts';
import { rulesSchema } from '../../formats/replay/schema.ts';
import { quote } from '../../formats/text.ts';
import { validate } from '../../formats/validate.ts';
import type { GameSetup } from '../game/game.ts';

function isGroup(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Lists merge by index, so that an override can change one attack and leave the others. */
function merge(rules: Record<string, unknown>, overrides: object, path: string): void {
  for (const [key, value] of Object.entries(overrides) as [string, unknown][]) {
    const name = quote(path + key);
    if (key.includes('.')) {
      // `hero.hp` is short for a group with one rule in it.
      merge(rules, key.split('.').reduceRight((inner, part) => ({ [part]: inner }), value) as object, path);
      continue;
    }
    if (!Object.keys(rules).includes(key)) {
      throw new InputError(`There is no rule ${name}. Choose from ${Object.keys(rules).join(', ')}.`);
    }
    const current = rules[key];
    if (isGroup(current) && isGroup(value)) merge(current, value, `${path}${key}.`);
    else if (isGroup(current)) {
      throw new InputError(
        `The rule ${name} is a group. Set one of its parts: ${Object.keys(current).join(', ')}.`,
      );
    } else if (typeof current === typeof value) rules[key] = value;
    else
      throw new InputError(
        `The rule ${name} must be a ${typeof current}, not ${typeof value === 'string' ? quote(value) : String(JSON.stringify(value)).slice(0, 40)}.`,
      );
  }
}

/** The game's default rules with these overrides, later ones winning, checked. */
export function resolveRules(game: GameSetup, ...overrides: (object | undefined)[]): Rules {
  const rules = structuredClone(game.rules) as Rules & Record<string, unknown>;
  for (const layer of overrides) merge(rules, layer ?? {}, '');
  validate(rulesSchema, rules, 'the rules');
  game.checkRules?.(rules);
  return rules;
}
