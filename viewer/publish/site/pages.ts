import { inOrderOfRank } from '../../../engine/arena/tables.ts';
import { type Content, markup } from '../../../formats/html.ts';
import { botPage } from './bot-page.ts';
import { clipsIn, frontPage, hasCrossTablePage } from './front-page.ts';
import type { Page } from './layout.ts';
import { matchList } from './match-list.ts';
import { matchPage } from './match-page.ts';
import type { Site, Tournament } from './model.ts';
import { PATHS } from './paths.ts';
import { crossTable } from './tables.ts';

function plainPage(path: string, title: string, { game }: Tournament, content: Content): Page {
  const body = markup`<h1>${title}</h1><p class="lead">${game.title}</p>\n${content}`;
  return { path, title, description: `${title} of ${game.title}.`, body };
}

export function* pagesOf(site: Site): Generator<Page, void> {
  yield frontPage(site);
  for (const tournament of site.tournaments) {
    const [cross, clips] = [PATHS.crossTable(tournament), PATHS.clips(tournament)];
    if (hasCrossTablePage(tournament))
      yield plainPage(cross, 'Cross table', tournament, crossTable(cross, tournament));
    if (clipsIn(tournament).length > 0)
      yield plainPage(clips, 'Clips', tournament, matchList(clips, clipsIn(tournament)));
    for (const bot of inOrderOfRank(tournament.table)) yield botPage(tournament, bot);
    for (const index of tournament.matches.keys()) yield matchPage(site, tournament, index);
  }
}
