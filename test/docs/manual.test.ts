import { execFile } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { joinWords } from '../../formats/command-line.ts';
import { cliPath, runCli, workspace } from '../support/cli.ts';
import { needs } from '../support/programs.ts';
import { root } from '../support/reference.ts';

const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page: string) => readFileSync(join(root, page), 'utf8');

/** All `sh` and `js` blocks but those after a `<!-- not run: reason -->`. */
function examplesIn(page: string) {
  return [...read(page).matchAll(/(<!-- not run: .*-->\s*)?^```(sh|js)\n([^]*?)^```/gm)]
    .filter(([, excuse]) => !excuse)
    .map(([, , language, code]) => ({ language, code }));
}

function anchorsIn(page: string) {
  return [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test.for(pages.filter((page) => examplesIn(page).length > 0))(
  'the examples in %s run',
  { timeout: 300_000 },
  async (page, context) => {
    const examples = examplesIn(page);
    const text = examples.map(({ code }) => code).join();
    needs(
      context,
      'bash',
      ...(/\.py\b/.test(text) ? ['python3'] : []),
      ...(/\.(mp4|webm)\b/.test(text) ? ['ffmpeg'] : []),
    );
    const { dir, path, write } = workspace({
      'bin/botreel': `#!/bin/sh\nexec ${joinWords([process.execPath, cliPath])} "$@"\n`,
    });
    chmodSync(path('bin/botreel'), 0o755);
    cpSync(join(root, 'samples'), path('samples'), { recursive: true });
    mkdirSync(path('node_modules'));
    symlinkSync(root, path('node_modules/botreel'));
    symlinkSync(join(root, 'node_modules/@msgpack'), path('node_modules/@msgpack'));
    const options = {
      cwd: dir,
      env: { ...process.env, PATH: path('bin') + delimiter + process.env.PATH },
      maxBuffer: 2 ** 26,
    };

    for (const { language, code } of examples) {
      // A first line such as `// guard.mjs` names the file, for later examples to use.
      const file = /^\/\/ (\S+\.mjs)\n/.exec(code)?.[1] ?? 'example.mjs';
      if (language === 'js') write(file, code);
      const running =
        language === 'js'
          ? promisify(execFile)(process.execPath, [file], options)
          : promisify(execFile)('bash', ['-euc', code], options);
      await expect(running, code).resolves.toBeDefined();
    }
  },
);

test.each(pages)('the links in %s lead somewhere', (page) => {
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
