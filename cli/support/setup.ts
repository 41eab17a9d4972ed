import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { Game } from '../../engine/game.ts';
import { rulesFor } from '../../engine/match/rules.ts';
import { aboutFile, readText } from '../../engine/node/files.ts';
import { InputError } from '../../formats/errors.ts';
import type { Rules } from '../../formats/replay/model.ts';
import { readRulesFile, readSetting } from '../../formats/settings.ts';
import { quote } from '../../formats/text.ts';
import type { RuleFlags } from './match-flags.ts';

/** What `--rules` and then `--set` override, one layer each. */
export function ruleOverrides(game: Game, flags: RuleFlags): object[] {
  const { rules: path, set = [] } = flags;
  if (path === undefined) return set.map(readSetting);
  const text = readText(path);
  const fromFile = aboutFile(path, () => {
    const overrides = readRulesFile(text);
    rulesFor(game, overrides);
    return overrides;
  });
  return [fromFile, ...set.map(readSetting)];
}

/** The text of a map or scenario that was given by name or as a file, checked. */
export function loadStage(game: Game, nameOrPath: string, rules: Rules): { stage: string; title: string } {
  const { stages } = game;
  if (!stages) throw new InputError(`${game.title} has no maps or scenarios.`);
  const named = new Map(Object.entries(stages.named ?? {}));
  if (named.size > 0 && !named.has(nameOrPath) && !existsSync(nameOrPath)) {
    throw new InputError(
      `${quote(nameOrPath, 200)} is not a file or a bundled map (${[...named.keys()].join(', ')}).`,
    );
  }
  const stage = named.get(nameOrPath) ?? readText(nameOrPath);
  const { title } = aboutFile(nameOrPath, () => stages.read(stage, rules));
  return { stage, title: title ?? basename(nameOrPath, extname(nameOrPath)) };
}
