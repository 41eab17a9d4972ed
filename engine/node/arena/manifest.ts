import * as v from 'valibot';
import { canonicalJson, sameValue } from '../../../formats/canonical-json.ts';
import { parseJson } from '../../../formats/json.ts';
import { isSeed } from '../../../formats/seed.ts';
import { integer, validate } from '../../../formats/validate.ts';
import { botVersionSchema, isSameVersion, KEEP, type Keep, type Terms } from '../../arena/batch.ts';
import type { ArenaMap } from '../../arena/schedule.ts';
import type { Hypotheses } from '../../arena/statistics.ts';
import type { GameSetup } from '../../game/game.ts';
import { hashOf } from '../bots/build-cache.ts';
import { aboutFile } from '../files.ts';
import { readText } from '../text-file.ts';

/** The revision of a game's rules, and the content of a user's game file. Results of two fingerprints do not mix. */
export function rulesFingerprint(game: GameSetup, fileFingerprint: string | undefined): string {
  return fileFingerprint ? `${game.revision}-${fileFingerprint}` : `${game.revision}`;
}

export const MANIFEST = 'arena.json';

/** All that decides an arena's results. A run goes on only if none of it has changed, or it has grown. */
export interface Manifest extends Omit<Terms, 'rules'> {
  rules: object;
  seed: string;
  matches: number;
  maps: readonly ArenaMap[] | undefined;
  sprt: Hypotheses | undefined;
  /** How many of the last bots are fixed opponents. */
  against: number;
  keep: Keep;
  /** The names of the bots that were left out as broken. */
  skipped: string[];
}

const storedSchema = v.looseObject({
  version: v.string(),
  game: v.string(),
  seed: v.pipe(v.string(), v.check(isSeed)),
  matches: v.number(),
  bots: v.array(botVersionSchema),
  against: v.optional(integer(0), 0),
  keep: v.optional(v.picklist(KEEP), 'losses'),
  skipped: v.optional(v.array(v.string()), []),
});

export type StoredManifest = v.InferOutput<typeof storedSchema>;

const PARTS: Readonly<Record<Exclude<keyof Manifest, 'bots' | 'version' | 'skipped'>, string>> = {
  game: 'another game',
  edition: 'another version of the game',
  rules: 'other rules',
  maps: 'other maps',
  sprt: 'another --sprt',
  against: 'another number of --against bots',
  keep: 'another --keep',
  matches: 'another --matches',
  seed: 'another --seed',
  timeScale: 'other time limits',
};

export function toStored(manifest: Manifest): StoredManifest {
  return { ...manifest, maps: manifest.maps && hashOf([canonicalJson(manifest.maps)]) };
}

export function readManifest(path: string): StoredManifest {
  const text = readText(path);
  return aboutFile(path, () => validate(storedSchema, parseJson(text, 'This'), 'the file'));
}

/** What the earlier run had that this one has not, to follow the word "with". */
export function describeDifference(earlier: StoredManifest, now: StoredManifest): string | undefined {
  // On seeds, more matches come after the earlier ones. On maps they would come in between.
  const hasGrown = now.matches > earlier.matches && now.maps === undefined;
  for (const [key, words] of Object.entries(PARTS)) {
    if (key === 'matches' && hasGrown) continue;
    const value = earlier[key];
    const isShort = key !== 'maps' && (typeof value === 'string' || typeof value === 'number');
    if (!sameValue(value, now[key])) return isShort ? `${words} (${value})` : words;
  }
  const [names, namesNow] = [earlier, now].map(({ bots }) => bots.map(({ name }) => name));
  if (!sameValue(names, namesNow)) return `other bots (${names!.join(', ')})`;
  const changed = now.bots.find((bot, index) => !isSameVersion(bot, earlier.bots[index]!));
  return changed && `another version of ${changed.name}`;
}
