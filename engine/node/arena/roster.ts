import { parse } from 'node:path';
import { InputError } from '../../../formats/errors.ts';
import { quote } from '../../../formats/text.ts';
import type { Skipped } from '../../arena/summary.ts';
import type { Game } from '../../game/game.ts';
import { distinctNames } from '../../game/players.ts';
import { type BotEntry, entriesIn } from '../bots/folders.ts';
import { entryOf, isBotFolder, loadEntry } from '../bots/load-bot.ts';

export interface Applicant extends BotEntry {
  isOpponent?: boolean;
}

/** A bot that is ready to play. */
export interface Competitor extends Applicant {
  name: string;
  fingerprint: string;
}

export interface Roster {
  bots: Competitor[];
  skipped: Skipped[];
}

interface RosterOptions {
  skipBroken?: boolean;
  onWarning?: (text: string) => void;
}

/** A folder without a name stands for all the bots in it. */
export function withFoldersOpened(game: Game, entries: readonly Applicant[]): Applicant[] {
  const twice = entries.find(
    ({ name }, at) => name && entries.findIndex((other) => other.name === name) < at,
  );
  if (twice)
    throw new InputError(`Two bots are called ${quote(twice.name!)}. Give each bot a name of its own.`);
  return entries.flatMap((entry) =>
    !entry.name && isBotFolder(game, entry.source)
      ? entriesIn(entry.source).map((inner) => ({ ...entry, ...inner }))
      : entry,
  );
}

/** The fixed opponents come last. */
export function listApplicants(
  game: Game,
  { bots, against = [] }: { bots: readonly string[]; against?: readonly string[] },
): Applicant[] {
  const opponents = against.map((given) => ({ ...entryOf(given), isOpponent: true }));
  return withFoldersOpened(game, [...bots.map(entryOf), ...opponents]);
}

/** A broken bot keeps its name, so the others' names do not depend on it. */
export async function loadRoster(
  game: Game,
  applicants: readonly Applicant[],
  { skipBroken, onWarning }: RosterOptions,
): Promise<Roster> {
  const loaded: (Competitor | Skipped)[] = [];
  for (const applicant of applicants) {
    try {
      const bot = await loadEntry(game, applicant);
      if (skipBroken) await (await bot.start(game, 0)).close?.();
      loaded.push({ ...applicant, name: bot.name, fingerprint: bot.fingerprint() });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!skipBroken && applicants.length > 2)
        error.message += '\nWith --skip-broken, the other bots play without it.';
      if (!skipBroken) throw error;
      const name = applicant.name ?? parse(applicant.source).name;
      onWarning?.(`${name} is left out. ${error.message}`);
      loaded.push({ name, source: applicant.source, error: error.message });
    }
  }
  const names = distinctNames(loaded);
  const named = loaded.map((each, index) => ({ ...each, name: names[index]! }));
  return {
    bots: named.filter((each) => 'fingerprint' in each),
    skipped: named.filter((each) => 'error' in each),
  };
}

/** A bot that was broken when a run began cannot join it halfway. */
export function withoutEarlierSkipped(
  roster: Roster,
  earlier: readonly string[],
  { skipBroken, onWarning }: RosterOptions,
): Roster {
  const mended = roster.bots.filter(({ name }) => skipBroken && earlier.includes(name));
  const error = 'It was broken when this run began. To let it play, start again with another --dir.';
  for (const { name } of mended) onWarning?.(`${name} is left out. ${error}`);
  return {
    bots: roster.bots.filter((bot) => !mended.includes(bot)),
    skipped: [...roster.skipped, ...mended.map(({ name, source }) => ({ name, source, error }))],
  };
}
