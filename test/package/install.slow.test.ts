import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { findProgram, needs } from '../support/programs.ts';
import { root } from '../support/reference.ts';
import { sh } from '../support/shell.ts';

const MINUTES = 60_000;

const USER_FILES = {
  'app/package.json': '{ "private": true, "type": "module" }',
  'app/index.html':
    '<script type="module" src="/page.js"></script><botreel-player src="m.reel"></botreel-player>',
  'app/page.js': "import 'botreel/viewer';",
  'app/tsconfig.json':
    '{ "compilerOptions": { "strict": true, "module": "nodenext", "target": "es2023", "types": [] }, "files": ["use.ts"] }',
  'app/use.ts': `
    import { boardAt, clash, playMatch, type Replay } from 'botreel';
    import { openReplay } from 'botreel/node';
    import 'botreel/viewer';
    const replay: Replay = await playMatch({ game: clash, bots: ['guard', 'guard'], seed: 1 }).finish();
    export const seek = () => document.querySelector('botreel-player')?.seek(1);
    // @ts-expect-error The types are real, not any.
    export const wrong = () => boardAt(replay, 'last');
    console.log(boardAt(replay, 0).units.length, (await openReplay('m.reel')).turns.length);`,
};

/** A copy of the sources, since packing builds, and the other tests are using this checkout's build. */
async function copySources(folder: string) {
  mkdirSync(folder);
  const files = await sh(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0')) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(folder, file));
  }
}

async function expectUsable(app: string, spec: string, ...flags: string[]) {
  await sh(app, 'npm', 'install', '--prefer-offline', ...flags, spec);
  const botreel = (...args: string[]) => sh(app, 'npx', '--no-install', 'botreel', ...args);
  await botreel('init', 'clash', '--language', 'typescript');
  const result = JSON.parse(
    await botreel('play', 'clash', 'bot.ts', 'author', '--out', 'm.reel', '--no-time-limit', '--json'),
  );
  expect(result.turns).toBe(100);
  if (findProgram('bwrap')) {
    const flags = ['--sandbox', '--matches', '2', '--no-time-limit', '--json'];
    const { standings } = JSON.parse(await botreel('arena', 'clash', 'bot.ts', 'guard', ...flags));
    expect(standings[0].failures).toBe(0);
  }

  for (const [format, start] of Object.entries({ png: '\x89PNG', gif: 'GIF8', html: '<!do' })) {
    await botreel('export', 'm.reel', '--out', `m.${format}`, '--turns', '20-21');
    expect(readFileSync(join(app, `m.${format}`), 'latin1').slice(0, 4)).toBe(start);
  }

  const server = spawn(
    process.execPath,
    ['node_modules/botreel/dist/node/cli.js', 'view', 'm.reel', '--no-open'],
    { cwd: app },
  );
  try {
    const [url] = /http:\S+/.exec(String(await once(server.stdout, 'data')))!;
    expect(await (await fetch(url)).text()).toContain('<script');
  } finally {
    server.kill();
  }

  await sh(app, process.execPath, join(root, 'node_modules/typescript/bin/tsc'));
  expect(await sh(app, process.execPath, 'use.js')).toBe('4 100\n');

  await sh(app, process.execPath, join(root, 'node_modules/vite/bin/vite.js'), 'build');
  const bundles = readdirSync(join(app, 'dist/assets')).map((name) =>
    readFileSync(join(app, 'dist/assets', name), 'utf8'),
  );
  expect(bundles.join()).toContain('customElements.define');
}

test(
  'the packed tarball passes publint, and works in an empty folder, also without hoisting',
  { timeout: 25 * MINUTES },
  async (context) => {
    needs(context, 'git');
    const { path } = workspace(USER_FILES);
    await copySources(path('source'));
    await sh(path('source'), 'npm', 'ci', '--prefer-offline', '--ignore-scripts');
    await sh(path('source'), 'npm', 'pack');
    const tarball = path(`source/${readdirSync(path('source')).find((name) => name.endsWith('.tgz'))}`);
    const { messages } = await publint({
      pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
      level: 'warning',
    });
    expect(messages).toEqual([]);
    cpSync(path('app'), path('nested'), { recursive: true });
    await expectUsable(path('app'), tarball);
    await expectUsable(path('nested'), tarball, '--install-strategy=nested');
    expect(readdirSync(path('nested/node_modules')).filter((name) => !name.startsWith('.'))).toEqual([
      'botreel',
    ]);
  },
);

test('an install from a git URL works in an empty folder', { timeout: 25 * MINUTES }, async (context) => {
  needs(context, 'git');
  const { path, write } = workspace(USER_FILES);
  await copySources(path('source'));
  const git = (...args: string[]) =>
    sh(path('source'), 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '-m', 'Sources');
  // The default since npm 12.
  write('app/.npmrc', 'allow-git=none');
  await expectUsable(path('app'), `git+file://${path('source')}`, '--allow-git=root');
});
