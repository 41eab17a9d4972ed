import { inOrderOfRank } from '../../../engine/arena/tables.ts';
import { type Content, markup } from '../../../formats/html.ts';
import { botPage } from './bot-page.ts';
import { clipsIn, frontPage, hasCrossTablePage } from './front-page.ts';
import type { Page } from './layout.ts';
import { matchList, matchPage } from './match-page.ts';
import { PATHS, type Site, type Tournament, tournamentName } from './model.ts';
import { crossTable } from './tables.ts';

function plainPage(path: string, title: string, tournament: Tournament, content: Content): Page {
  const body = markup`<h1>${title}</h1><p class="lead">${tournamentName(tournament)}</p>\n${content}`;
  return { path, title, description: `${title} of ${tournamentName(tournament)}.`, body };
}

export function* pagesOf(site: Site): Generator<Page, void> {
  yield frontPage(site);
  for (const tournament of site.tournaments) {
    const [cross, clips] = [PATHS.crossTable(tournament), PATHS.clips(tournament)];
    if (hasCrossTablePage(tournament))
      yield plainPage(cross, 'Cross table', tournament, crossTable(tournament, cross));
    if (clipsIn(tournament).length > 0)
      yield plainPage(clips, 'Clips and forks', tournament, matchList(clips, clipsIn(tournament)));
    for (const bot of inOrderOfRank(tournament.table)) yield botPage(tournament, bot);
    for (const index of tournament.matches.keys()) yield matchPage(site, tournament, index);
  }
}
