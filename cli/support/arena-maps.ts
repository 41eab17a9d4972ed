import { readdirSync, statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import type { ArenaMap } from '../../engine/arena/schedule.ts';
import type { Game } from '../../engine/game.ts';
import { fileError } from '../../engine/node/files.ts';
import { InputError } from '../../formats/errors.ts';
import type { Rules } from '../../formats/replay/model.ts';
import { loadStage } from './setup.ts';

/** What systems, editors and people leave in any folder. */
const NO_MAP = /^[.#]|~$|^(readme|licen[cs]e)\b|^(thumbs\.db|desktop\.ini)$|\.(md|reel|bak)$/i;

function mapFiles(path: string): string[] {
  try {
    if (!statSync(path).isDirectory()) return [path];
    return readdirSync(path)
      .filter((name) => !NO_MAP.test(name))
      .sort(new Intl.Collator('en', { numeric: true }).compare)
      .map((name) => join(path, name))
      .filter((file) => statSync(file).isFile());
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** Each is called as its file is, which unlike its title is sure to tell it from the others. */
export function mapsIn(path: string, game: Game, rules: Rules): ArenaMap[] {
  const files = mapFiles(path);
  if (files.length === 0) throw new InputError(`There are no maps in ${path}.`);
  const stems = files.map((file) => basename(file, extname(file)));
  const areDistinct = new Set(stems).size === stems.length;
  return files.map((file, index) => ({
    title: areDistinct ? stems[index]! : basename(file),
    stage: loadStage(game, file, rules).stage,
  }));
}

export function bundledMaps({ stages }: Game): ArenaMap[] | undefined {
  const maps = Object.entries(stages?.named ?? {}).map(([title, stage]) => ({ title, stage }));
  return maps.length > 0 ? maps : undefined;
}
