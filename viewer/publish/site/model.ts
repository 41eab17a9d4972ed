import type { Leaderboard } from '../../../engine/arena/summary.ts';
import type { Game } from '../../../engine/game/game.ts';
import type { Figures } from '../../../engine/replay/summary.ts';
import type { Note } from '../../../formats/replay/model.ts';
import { shortHash } from '../../../formats/short-hash.ts';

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
  isFork: boolean;
  turns: number;
  /** Absent unless it counts in the standings: for a clip, a fork or an incomplete replay. */
  ranks?: number[];
  /** For each player, 1 for a win, a half for a draw and 0 for a loss. */
  points?: number[];
  figures: Figures | undefined;
  /** Such as "mine crashed on turn 80". */
  failures: string[];
  ending: { headline: string; reason: string };
  highlights: Note[];
  /** What its author wrote about some of its turns. */
  captions: Note[];
  /** Equal for repeats of a match. */
  digest: string | undefined;
}

/** All that was played in one game by a group of bots that met each other, directly or through others. */
export interface Tournament {
  game: Pick<Game, 'id' | 'title' | 'margin' | 'players'>;
  /** From 1, where a game has several groups. */
  group?: number;
  /** It also counts the matches whose replays were not kept. */
  table: Leaderboard;
  played: number;
  /** One of its arenas was stopped before its last match. */
  isUnfinished?: boolean;
  matches: SiteMatch[];
}

/** A highlight on the front page. */
export interface Feature {
  match: SiteMatch;
  highlight: Note;
}

export interface Site {
  title: string;
  /** Its public address, ending in a slash. Without one, pages have no link previews. */
  url: string | undefined;
  /** Whether it has the script of a user's game. */
  hasGame: boolean;
  /** Whether images lie beside its replays. */
  hasImages: boolean;
  tournaments: Tournament[];
  features: Feature[];
}

/** Such as "Clash of Bots, group 2". */
export function tournamentName({ game, group }: Tournament): string {
  return group ? `${game.title}, group ${group}` : game.title;
}

/** Where each file of a site lies, from its top. No name that a user chose gets into a path unchanged. */
export const PATHS = {
  front: 'index.html',
  style: 'assets/site.css',
  icon: 'assets/icon.svg',
  game: 'assets/game.js',
  player: 'assets/botreel-player.js',
  download: 'assets/download.js',
  image: (link: string): string => `matches/${link}`,
  sharedPicture: 'assets/preview.png',
  match: ({ id }: Pick<SiteMatch, 'id'>): string => `matches/${id}.html`,
  replay: ({ id }: Pick<SiteMatch, 'id'>): string => `matches/${id}.reel`,
  picture: ({ id }: Pick<SiteMatch, 'id'>): string => `matches/${id}.png`,
  bot: ({ game }: Tournament, name: string): string => `bots/${slugOf(name, game.id)}.html`,
  crossTable: ({ game, group }: Tournament): string =>
    `games/${slugOf(game.id, group ? `${group}` : '')}-cross-table.html`,
  clips: ({ game, group }: Tournament): string =>
    `games/${slugOf(game.id, group ? `${group}` : '')}-clips.html`,
} as const;

/** Readable where it can be. The hash tells apart names that differ in case or script, and keeps `con` legal on Windows. */
export function slugOf(name: string, scope = ''): string {
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return [words.join('-').slice(0, 32), shortHash([name, scope])].filter(Boolean).join('-');
}
