import type { Decision } from '../../engine/analysis/findings.ts';
import type { Filed, Habit } from '../../engine/analysis/summary.ts';

/** What the server of `view` has to show. */
export interface Catalog {
  /** True when the replays were found in a folder, and not named one by one. */
  isFolder: boolean;
  /** Each is served at `replayPath(name)`. */
  names: string[];
  /** Of each name, and of a user's game: its path from the folder in which `view` was started. */
  paths?: string[];
  gameFile?: string;
  /** The name of the file that holds the notes on the one replay, if the user gave one. */
  notesFile?: string;
  /** Why the latest save gave no new match. */
  problem?: string;
}

export interface BotHabits {
  /** The game's title. */
  game: string;
  currency: string;
  name: string;
  accuracy: number | null;
  matches: number;
  /** The `file` of an example is a name in the catalog. */
  habits: Habit<Filed<Decision>>[];
}

export interface HabitsReport {
  /** How many replays were asked about, how many of them are still to come, and how many had a review. */
  total: number;
  left: number;
  reviewed: number;
  bots: BotHabits[];
  problem?: string;
}

export const CATALOG_PATH = '/catalog.json';
/** Server-sent events. Each holds a version, which goes up when the replays change. */
export const CHANGES_PATH = '/changes';
/** Server-sent events, each a `HabitsReport` on the first `count` replays whose names hold `filter`. */
export const HABITS_PATH = '/habits';
export const REPLAYS_PATH = '/replays/';
/** With this query, a match that is still being played is sent as it grows, under this type. */
export const FOLLOW_QUERY = 'follow';
export const LIVE_TYPE = 'application/x-botreel-live';

export function namesWith(names: readonly string[], filter: string): string[] {
  return names.filter((name) => name.toLowerCase().includes(filter.toLowerCase()));
}

export function replayPath(name: string): string {
  return REPLAYS_PATH + encodeURIComponent(name);
}
