import type { Standing } from '../../../engine/arena/summary.ts';
import { countOf, inOrderOfRank, marginText, marginUnit, signed } from '../../../engine/arena/tables.ts';
import { type Content, markup } from '../../../formats/html.ts';
import { plural, shortened } from '../../../formats/text.ts';
import { clipsIn, frontPage, hasCrossTablePage } from './front-page.ts';
import { botLink, isolated, type Page } from './layout.ts';
import { matchList, matchPage } from './match-page.ts';
import { PATHS, type Site, slugOf, type Tournament, tournamentName } from './model.ts';
import { crossTable, recordBar, recordsOf, recordText, shareText } from './tables.ts';

function figures({ game }: Tournament, bot: Standing): Content {
  const isSolo = bot.score !== undefined;
  const rows: [string, string | number | false][] = [
    ['Wins–draws–losses', recordText(bot)],
    ['Win rate', shareText(bot)],
    ['Total score', isSolo && Math.round(bot.score!)],
    ['Mean rank', bot.meanRank !== undefined && shortened(bot.meanRank)],
    ['Elo', !isSolo && bot.rating !== undefined && signed(bot.rating)],
    [`Margin in ${marginUnit(game)}`, marginText(bot.margin)],
    ['Disqualified', bot.failures > 0 && plural(bot.failures, 'time')],
  ];
  const shown = rows.filter(([, value]) => value !== false);
  return markup`<dl class="figures">${shown.map(([label, value]) => markup`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;
}

function botPage(tournament: Tournament, bot: Standing): Page {
  const { game, table } = tournament;
  const { name } = bot;
  const path = PATHS.bot(tournament, name);
  const own = tournament.matches.filter(({ players, ranks }) => ranks && players.includes(name));
  const records = recordsOf(tournament, name);
  const against = ({ name: rival }: Standing): Content => {
    const record = records.get(rival);
    if (!record) return undefined;
    const duels = own.filter(({ players }) => players.length === 2 && players.includes(rival));
    return markup`<section class="rival" id="${slugOf(rival)}"><div><h3>${botLink(path, tournament, rival)}</h3>${recordBar(record)}
<p><b>${recordText(record)}</b> <span>${marginText(record.margin)} ${marginUnit(game)}</span></p></div>
${duels.length > 0 && matchList(path, duels, name)}</section>\n`;
  };
  const others = own.filter(({ players }) => players.length !== 2);
  const place = `Rank ${bot.rank} of ${table.standings.length} in ${tournamentName(tournament)}`;
  const kept =
    own.length < countOf(bot) &&
    `Replays were kept of ${own.length} of its ${plural(countOf(bot), 'match', 'matches')}.`;
  return {
    path,
    title: name,
    description: `${place}, with ${plural(bot.wins, 'win')}, ${plural(bot.draws, 'draw')} and ${plural(bot.losses, 'loss', 'losses')}.`,
    body: markup`<h1>${isolated(name)}</h1><p class="lead">${place}</p>
${figures(tournament, bot)}
${kept && markup`<p class="note">${kept}</p>`}
${records.size > 0 && [markup`<h2>Against each bot</h2>`, inOrderOfRank(table).map(against)]}
${others.length > 0 && [markup`<h2>Matches</h2>`, matchList(path, others, name)]}`,
  };
}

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
