import { existsSync } from 'node:fs';
import { refuseProblems } from '../../formats/roguelike/map.ts';
import { examineMapFile, type MapFile } from '../../formats/roguelike/test-case.ts';
import { roguelike } from '../games/roguelike/game.ts';
import type { RogueRules } from '../games/roguelike/rules.ts';
import { NAMED_MAPS } from '../games/roguelike/stages.ts';
import { aboutFile } from './files.ts';
import { readText } from './text-file.ts';
import { loadStage } from './stage-files.ts';

/** A map by its name or path, with all its problems. */
export function examineMapSource(name: string, rules: RogueRules): MapFile {
  // Only a file can have problems to list. For any other name, `loadStage` finds the map or says what there is.
  const isFile = !Object.hasOwn(NAMED_MAPS, name) && existsSync(name);
  const text = isFile ? readText(name) : loadStage(roguelike, name, rules).stage;
  return aboutFile(name, () => examineMapFile(text, rules));
}

export function loadMap(name: string, rules: RogueRules): MapFile {
  const file = examineMapSource(name, rules);
  aboutFile(name, () => refuseProblems(file.problems));
  return file;
}
