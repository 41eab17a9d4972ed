import type { Standing } from '../../../engine/arena/summary.ts';
import { inOrderOfRank } from '../../../engine/arena/tables.ts';
import { type Content, type Markup, markup } from '../../../formats/html.ts';
import { plural, shortened } from '../../../formats/text.ts';
import { botLink, isolated, type Page, turnsText, versus } from './layout.ts';
import { type Feature, PATHS, type Site, type SiteMatch, type Tournament, tournamentName } from './model.ts';
import { crossTable, recordText, standingsTable } from './tables.ts';

/** A cross table of more bots than this has a page of its own. */
export const MOST_COLUMNS = 12;
const PODIUM = 3;
const UNFINISHED = markup`<p class="note">Not all matches have been played, so these standings are not final.</p>`;

export function hasCrossTablePage({ table }: Tournament): boolean {
  return table.standings.length > MOST_COLUMNS;
}

/** The replays that count for no bot. */
export function clipsIn({ matches }: Tournament): SiteMatch[] {
  return matches.filter(({ ranks }) => !ranks);
}

function facts(tournament: Tournament): string {
  const { table, played, matches, isUnfinished } = tournament;
  if (played === 0) return `${tournamentName(tournament)}: ${plural(matches.length, 'replay')}`;
  return `${tournamentName(tournament)}: ${plural(table.standings.length, 'bot')}, ${plural(played, 'match', 'matches')}${isUnfinished ? ' so far' : ''}`;
}

function merit(bot: Standing): string {
  if (bot.score !== undefined) return plural(Math.round(bot.score), 'point');
  return bot.meanRank ? `Mean rank ${shortened(bot.meanRank)}` : recordText(bot);
}

function podium(tournament: Tournament): Content {
  const bots = inOrderOfRank(tournament.table);
  // It has no fair way to choose among bots that tie for its last step.
  if (bots.length < PODIUM || bots[PODIUM]?.rank === bots[PODIUM - 1]!.rank) return undefined;
  const steps = bots.slice(0, PODIUM).map(
    (
      bot,
    ) => markup`<li><span class="place-${bot.rank}">${bot.rank}</span><b>${botLink(PATHS.front, tournament, bot.name)}</b>
<small>${merit(bot)}</small></li>`,
  );
  return markup`<ol class="podium" aria-label="The best bots">${steps}</ol>`;
}

function featureCard({ match, highlight }: Feature, index: number): Markup {
  const { from, to, title } = highlight;
  return markup`<figure>
<botreel-player src="${PATHS.replay(match)}" turns="${from}-${to}" loop${index === 0 && ' autoplay'} aria-label="${title}"></botreel-player>
<figcaption><b>${isolated(title)}</b> <span>${isolated(versus(match))} · ${turnsText(highlight)}</span>
<a href="${PATHS.match(match)}" aria-label="Watch the match: ${versus(match)}">Watch the match</a></figcaption>
</figure>\n`;
}

export function frontPage(site: Site): Page {
  const { title, tournaments, features } = site;
  const ranked = tournaments.filter(({ played }) => played > 0);
  const heading = (text: string, tournament: Tournament): Markup =>
    markup`<h2>${text}${tournaments.length > 1 && [' in ', tournamentName(tournament)]}</h2>`;
  const cross = (tournament: Tournament): Content =>
    tournament.table.standings.length > 1 && [
      heading('Cross table', tournament),
      hasCrossTablePage(tournament)
        ? markup`<p><a href="${PATHS.crossTable(tournament)}">See how each bot did against each other</a></p>`
        : crossTable(tournament, PATHS.front),
    ];
  const description = tournaments.map(facts).join('. ');
  const leaders = ranked.length === 1 ? ranked[0]!.table.standings.filter(({ rank }) => rank === 1) : [];
  return {
    path: PATHS.front,
    title,
    description: `${description}.${leaders.length === 1 ? ` ${leaders[0]!.name} ranks first.` : ''}`,
    hasPlayer: features.length > 0,
    body: markup`<div class="hero"><h1>${isolated(title)}</h1><p>${description}</p>${ranked.length === 1 && podium(ranked[0]!)}</div>
${ranked.some(({ group }) => group) && markup`<p class="note">The bots of one group never met those of another, so each group is ranked apart.</p>`}
${ranked.map((tournament) => [heading('Standings', tournament), tournament.isUnfinished && UNFINISHED, standingsTable(tournament, PATHS.front)])}
${features.length > 0 && markup`<h2>Highlights</h2><div class="features">\n${features.map(featureCard)}</div>`}
${ranked.map(cross)}
${tournaments.map((tournament) => clipsIn(tournament).length > 0 && [heading('Clips and forks', tournament), markup`<p><a href="${PATHS.clips(tournament)}">Watch the replays that do not count in the standings</a></p>`])}`,
  };
}
