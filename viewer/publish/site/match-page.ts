import { type Content, markup } from '../../../formats/html.ts';
import type { Caption } from '../../../formats/replay/model.ts';
import { plural } from '../../../formats/text.ts';
import { botLink, hrefFrom, isolated, joined, type Page, turnsText, versus } from './layout.ts';
import { figuresFrom, matchLabel } from './match-list.ts';
import type { Site, Tournament } from './model.ts';
import { PATHS } from './paths.ts';

function moments(heading: string, captions: readonly Caption[]): Content {
  const items = captions.map(
    (caption) =>
      markup`<li><a href="#turn=${caption.from}&amp;phase=start"><span>${turnsText(caption)}</span> <b>${isolated(caption.title)}</b></a></li>\n`,
  );
  return items.length > 0 && markup`<h2>${heading}</h2><ul class="moments">\n${items}</ul>`;
}

export function matchPage({ features }: Site, tournament: Tournament, index: number): Page {
  const match = tournament.matches[index]!;
  const { players, ending, turns, seed } = match;
  const path = PATHS.match(match);
  const replay = hrefFrom(path, PATHS.replay(match));
  const names = players.map((name) => botLink(path, tournament, name));
  const winner = Math.max(0, match.points?.indexOf(1) ?? 0);
  const result = [...new Set([ending.reason, figuresFrom(match, winner), plural(turns, 'turn')])]
    .filter(Boolean)
    .join(' · ');
  const neighbour = (step: number, relation: string, text: string): Content => {
    const other = tournament.matches[index + step];
    return other && markup`<a rel="${relation}" href="${hrefFrom(path, PATHS.match(other))}">${text}</a>`;
  };
  return {
    path,
    title: `${versus(match)} · ${matchLabel(match)}`,
    description: `${ending.headline} · ${result}`,
    picture: features.some((feature) => feature.match === match) ? PATHS.picture(match) : undefined,
    hasPlayer: true,
    body: markup`<h1 class="match">${joined(names, players.length > 2 ? ', ' : markup` <small>vs</small> `)}</h1>
<p class="lead">${isolated(matchLabel(match))} · <b>${isolated(ending.headline)}</b> · ${result}</p>
<botreel-player src="${replay}" autoplay aria-label="${versus(match)}"></botreel-player>
<noscript><p>The replay needs JavaScript.</p></noscript>
${moments('Notes', match.captions)}${moments('Highlights', match.highlights)}
<nav class="pager" aria-label="More">${neighbour(-1, 'prev', '← Previous match')}
<a href="${replay}" download>Download the replay${seed !== null && markup` <small>seed ${seed}</small>`}</a>
${neighbour(1, 'next', 'Next match →')}</nav>`,
  };
}
