import type { Table } from './summary.ts';
import type { Game, Moment } from '../game/game.ts';
import type { Figures } from '../replay/summary.ts';
import type { Caption } from '../../formats/replay/model.ts';

/** A match that has a page. All of it is public. */
export interface SiteMatch {
  /** The name of its files. */
  id: string;
  /** Its number in an arena. */
  number?: number;
  players: string[];
  /** The replay's title, or its map's. */
  title?: string;
  seed: string | null;
  turns: number;
  /** Absent for a clip or an incomplete replay. */
  ranks?: number[];
  /** For each player, 1 for a win, a half for a draw and 0 for a loss. */
  points?: number[];
  figures: Figures | undefined;
  /** Such as "mine crashed on turn 80". */
  failures: string[];
  ending: { headline: string; reason: string };
  highlights: Moment[];
  /** What its author wrote about some of its turns. */
  captions: Caption[];
  /** Equal for repeats of a match. */
  digest: string | undefined;
}

/** All that was played in one game. */
export interface Tournament {
  game: Pick<Game, 'id' | 'title' | 'margin' | 'players'>;
  /** It also counts the matches whose replays were not kept. */
  table: Table;
  played: number;
  matches: SiteMatch[];
}

/** Where the files of a site go, by their paths from its top. */
export interface SiteFiles {
  write(file: string, content: Uint8Array | string): void;
  /** Where to write a file, for code that takes a path. */
  draftOf(file: string): string;
}

/** Writes the pages, assets and replays of a site. */
export type SiteWriter = (
  files: SiteFiles,
  site: { title: string; url: string | undefined; tournaments: Tournament[] },
  replays: ReadonlyMap<SiteMatch, Uint8Array>,
) => Promise<void>;
