import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { root } from '../support/reference.ts';
import { pages, read } from './pages.ts';

function anchorsIn(page: string) {
  return [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test.each([...pages, 'CHANGELOG.md'])('the links in %s lead somewhere', (page) => {
  const prose = read(page).replace(/^```[^]*?^```|`.*?`/gm, '');
  const links = [...prose.matchAll(/\]\(([^)\s]+)\)|src="([^"]+)"/g)].map(
    ([, link, source]) => link ?? source,
  );
  const broken = links
    .filter((link) => !link.startsWith('https:'))
    .filter((link) => {
      const [file, anchor] = link.split('#');
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(join(root, target)) || (anchor && !anchorsIn(target).includes(anchor));
    });
  expect(broken).toEqual([]);
});

test.each(pages)('the source files that %s names exist', (page) => {
  const paths = read(page).match(/(?<=`)(cli|engine|formats|samples|test|viewer)\/[\w./-]*(?=`)/g) ?? [];
  expect(paths.filter((path) => !existsSync(join(root, path)))).toEqual([]);
});

test('the README lists every page, and the manual every command and flag', async () => {
  expect(pages.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
  const manual = pages.map(read).join();
  const commands = readdirSync(join(root, 'cli/commands')).map((name) => name.replace('.ts', ''));
  for (const command of commands) {
    expect(read('docs/commands.md')).toContain(`\`${command} `);
    const flags = (await runCli([command, '--help'])).stdout.match(/--[a-z-]+/g) ?? [];
    expect(
      flags.filter((flag) => !manual.includes(flag)),
      command,
    ).toEqual([]);
  }
});
