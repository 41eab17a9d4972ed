import { figuresText } from '../../../engine/replay/summary.ts';
import { type Markup, markup } from '../../../formats/html.ts';
import { hrefFrom, isolated, joined, versus } from './layout.ts';
import type { SiteMatch } from './model.ts';
import { PATHS } from './paths.ts';

const RESULTS = ['Loss', 'Draw', 'Win'] as const;

/** In a duel, this player's figure comes first. More players stay in the order of their names. */
export function figuresFrom({ figures }: SiteMatch, player: number): string | undefined {
  if (!figures) return undefined;
  const { label, values } = figures;
  return figuresText({ label, values: values.length === 2 && player === 1 ? values.toReversed() : values });
}

export function matchLabel({ number, title, seed }: SiteMatch): string {
  return (
    [number && `Match ${number}`, title ?? (!number && seed && `Seed ${seed}`)].filter(Boolean).join(' · ') ||
    'Match'
  );
}

/** With `bot`, each result is told from its side. */
export function matchList(page: string, matches: readonly SiteMatch[], bot?: string): Markup {
  const item = (match: SiteMatch): Markup => {
    const player = bot === undefined ? 0 : match.players.indexOf(bot);
    const points = bot === undefined ? undefined : match.points?.[player];
    const result = points === undefined ? 'Clip' : RESULTS[2 * points]!;
    const badge = match.players.length > 2 && points !== undefined ? `#${match.ranks![player]!}` : result;
    const details = [
      (!bot || match.players.length > 2) && isolated(versus(match)),
      // A failure decides a duel, whatever the figures say.
      (match.players.length > 2 || match.failures.length === 0) && figuresFrom(match, player),
      ...match.failures.map(isolated),
    ];
    return markup`<li><a href="${hrefFrom(page, PATHS.match(match))}"><span class="badge ${result.toLowerCase()}">${badge}</span><b>${isolated(matchLabel(match))}</b> <span>${joined(details, ' · ')}</span></a></li>\n`;
  };
  return markup`<ul class="matches">\n${matches.map(item)}</ul>`;
}
