import type { SiteMatch, Tournament } from '../../../engine/arena/tournament.ts';
import type { Caption } from '../../../formats/replay/model.ts';

export type { SiteMatch, Tournament };

/** A highlight on the front page. */
export interface Feature {
  match: SiteMatch;
  highlight: Caption;
}

export interface Site {
  title: string;
  /** Its public address, ending in a slash. Without one, pages have no link previews. */
  url: string | undefined;
  /** Whether it has the script of a user's game. */
  hasGame: boolean;
  tournaments: Tournament[];
  features: Feature[];
}
