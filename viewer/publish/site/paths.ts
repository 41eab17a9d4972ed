import { shortHash } from '../../../formats/short-hash.ts';
import type { SiteMatch, Tournament } from './model.ts';

/** Where each file of a site lies, from its top. No name that a user chose gets into a path unchanged. */
export const PATHS = {
  front: 'index.html',
  style: 'assets/site.css',
  icon: 'assets/icon.svg',
  game: 'assets/game.js',
  player: 'assets/botreel-player.js',
  sharedPicture: 'assets/preview.png',
  match: ({ id }: Pick<SiteMatch, 'id'>): string => `matches/${id}.html`,
  replay: ({ id }: Pick<SiteMatch, 'id'>): string => `matches/${id}.reel`,
  picture: ({ id }: Pick<SiteMatch, 'id'>): string => `matches/${id}.png`,
  bot: ({ game }: Tournament, name: string): string => `bots/${slugOf(name, game.id)}.html`,
  crossTable: ({ game }: Tournament): string => `games/${slugOf(game.id)}-cross-table.html`,
  clips: ({ game }: Tournament): string => `games/${slugOf(game.id)}-clips.html`,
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
