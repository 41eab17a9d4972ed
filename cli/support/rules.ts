import type { Game } from '../../engine/game/game.ts';
import { rulesFor } from '../../engine/match/rules.ts';
import { aboutFile } from '../../engine/node/files.ts';
import { readText } from '../../engine/node/text-file.ts';
import { readRulesFile, readSetting } from '../../formats/settings.ts';
import type { RuleFlags } from '../usage/flags.ts';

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
