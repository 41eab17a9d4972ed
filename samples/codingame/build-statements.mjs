// Builds each game's statement_en.html from its page in the manual. Run it in a checkout, after changing that page.
import { marked } from 'marked';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const here = new URL('.', import.meta.url);

/** CodinGame styles a statement by these classes. */
const SECTIONS = { Goal: 'goal', Protocol: 'protocol', Input: 'protocol', Output: 'protocol' };

export const games = readdirSync(here).filter((name) => !name.includes('.'));

export function statementOf(game) {
  const [page] = readFileSync(new URL(`../../docs/${game}.md`, here), 'utf8').split(
    '<!-- end of statement -->',
  );
  const text = page
    .replace(/^# .*/, '## Goal')
    .replace(/<botreel-player[^]*?<\/botreel-player\s*>/g, '')
    // The rest of the manual is not on the site.
    .replace(/\[([^\]]+)\]\((?!https:)[^)]*\)/g, '$1');
  const sections = text.split(/^(?=## )/m).map((section) => {
    const kind = SECTIONS[/^## (.*)/.exec(section)[1]] ?? 'rules';
    return `<div class="statement-section statement-${kind}">\n${marked.parse(section, { async: false })}</div>\n`;
  });
  return `<div class="statement-body">\n${sections.join('')}</div>\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const game of games) writeFileSync(new URL(`${game}/statement_en.html`, here), statementOf(game));
}
