import { type Content, htmlDocument, type Markup, markup } from '../../../formats/html.ts';
import { PATHS, type Site, type SiteMatch, type Tournament } from './model.ts';

export const PREVIEW_SIZE = { width: 1200, height: 630 } as const;

export interface Page {
  /** From the top of the site. */
  path: string;
  title: string;
  description: string;
  /** For link previews. By default, the one that all pages share. */
  picture?: string;
  hasPlayer?: boolean;
  body: Content;
}

/** A link between two files of the site. All are relative, so that it works under any path. */
export function hrefFrom(page: string, target: string): string {
  return page.includes('/') ? `../${target}` : target;
}

/** A name in a right-to-left script must not reorder the words around it. */
export function isolated(name: string): Markup {
  return markup`<bdi>${name}</bdi>`;
}

export function joined(parts: readonly Content[], separator: Content): Content {
  return parts.filter(Boolean).map((part, index) => [index > 0 && separator, part]);
}

/** A bot that played only in clips has no page, and a report has none at all. */
export function botLink(page: string | undefined, tournament: Tournament, name: string): Content {
  if (!page || !tournament.table.standings.some((bot) => bot.name === name)) return isolated(name);
  return markup`<a href="${hrefFrom(page, PATHS.bot(tournament, name))}">${isolated(name)}</a>`;
}

export function versus({ players }: SiteMatch): string {
  return players.join(players.length > 2 ? ', ' : ' vs ');
}

export function turnsText({ from, to }: { from: number; to: number }): string {
  return from === to ? `Turn ${from}` : `Turns ${from}–${to}`;
}

/** A table scrolls sideways in its own box, which the keyboard can reach. */
export function scrollBox(label: string, table: Markup): Markup {
  return markup`<div class="scroll" tabindex="0" role="region" aria-label="${label}">${table}</div>\n`;
}

function previewTags({ url, title: siteTitle, features }: Site, page: Page): Content {
  if (!url) return undefined;
  const picture = features.length > 0 && url + (page.picture ?? PATHS.sharedPicture);
  const tags = {
    type: 'website',
    site_name: siteTitle,
    title: page.title,
    description: page.description,
    url: url + (page.path === PATHS.front ? '' : page.path),
    ...(picture && {
      image: picture,
      'image:width': PREVIEW_SIZE.width,
      'image:height': PREVIEW_SIZE.height,
    }),
  };
  return [
    Object.entries(tags).map(([name, value]) => markup`<meta property="og:${name}" content="${value}">\n`),
    markup`<meta name="twitter:card" content="${picture ? 'summary_large_image' : 'summary'}">\n`,
  ];
}

/** It has no inline script or style, so that it works under `default-src 'self'`. */
export function render(site: Site, page: Page): string {
  const href = (target: string): string => hrefFrom(page.path, target);
  const isFront = page.path === PATHS.front;
  const scripts = page.hasPlayer ? [...(site.hasGame ? [PATHS.game] : []), PATHS.player] : [];
  return htmlDocument(
    isFront ? page.title : `${page.title} · ${site.title}`,
    markup`<meta name="description" content="${page.description}">
<meta name="color-scheme" content="light dark">
${previewTags(site, page)}<link rel="icon" href="${href(PATHS.icon)}">
<link rel="stylesheet" href="${href(PATHS.style)}">
${scripts.map((path) => markup`<script type="module" src="${href(path)}"></script>\n`)}<body>
${!isFront && markup`<header class="bar"><a href="${href(PATHS.front)}">${isolated(site.title)}</a></header>`}
<main>
${page.body}
</main>
<footer>Played and published with botreel</footer>
</body>`,
  );
}
