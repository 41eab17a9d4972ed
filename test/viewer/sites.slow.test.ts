import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { writeReplay } from '../../formats/replay/write.ts';
import { serveSite, useBrowser } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { root } from '../support/reference.ts';
import { sh } from '../support/shell.ts';
import { embed, match, playerOn } from './support.ts';

const open = useBrowser();

/** The manual's code block whose first line has this name, of a file or a program. */
function recipe(name: string) {
  const manual = ['embedding', 'notes']
    .map((page) => readFileSync(join(root, `docs/${page}.md`), 'utf8'))
    .join('');
  const blocks = [...manual.matchAll(/^(````?)\w*\n([^]*?)^\1$/gm)].map((found) => found[2]);
  return blocks.find((block) => block.split('\n')[0].includes(` ${name}`))!;
}

test.for([
  ['', 5],
  ['post-mortem/', 3],
] as const)('every player in gallery/%s loads', async ([folder, players]) => {
  const page = await open(`${await serveSite({}, { folder: root })}samples/gallery/${folder}`, {
    reducedMotion: 'reduce',
  });
  const errors = await page.evaluate(() =>
    Promise.all(
      [...document.querySelectorAll('botreel-player')].map((player) => player.ready.then(() => player.error)),
    ),
  );
  expect(errors).toEqual(Array(players).fill(null));
  expect(page.problems).toEqual([]);
});

test("a VitePress site built from the manual's recipe plays a replay", { timeout: 180_000 }, async () => {
  const files = ['.vitepress/config.mjs', '.vitepress/theme/index.js', 'index.md', 'notes.md'];
  const { dir, path } = workspace({
    ...Object.fromEntries(files.map((file) => [file, recipe(file)])),
    'public/match.reel': writeReplay(match),
  });
  mkdirSync(path('node_modules'));
  symlinkSync(root, path('node_modules/botreel'), 'junction');
  for (const name of ['vitepress', 'vue'])
    symlinkSync(join(root, 'node_modules', name), path(`node_modules/${name}`), 'junction');
  const env = { ...process.env, NODE_ENV: 'production' };
  await promisify(execFile)(process.execPath, [path('node_modules/vitepress/bin/vitepress.js'), 'build'], {
    cwd: dir,
    env,
  });

  const page = await open(await serveSite({}, { folder: path('.vitepress/dist') }));
  const player = playerOn(page);
  await player.board.waitFor();
  expect(await player.run(({ turn, selected }) => [turn, selected])).toEqual([12, 3]);
  await page.getByRole('link', { name: 'turn 29' }).click();
  await expect.poll(player.turn).toBe(29);
  await page.goto(new URL('notes.html', page.url()).href);
  expect(await player.part('note').innerText()).toMatch(/^The first moves\s+Both sides spread out\.$/);
  expect(page.problems).toEqual([]);
});

test(
  "the manual's React recipe works in a server-rendered page of Next 15",
  { timeout: 600_000 },
  async () => {
    const { dir, path } = workspace({
      'package.json': '{ "private": true }',
      'app/layout.jsx': 'export default ({ children }) => <html><body>{children}</body></html>;',
      'app/replay.jsx': recipe('replay.jsx'),
      'app/page.jsx': `'use client';
      import { useState } from 'react';
      import { Replay } from './replay.jsx';
      export default function Page() {
        const [turn, setTurn] = useState(0);
        return <><output>{turn}</output><Replay src="/match.reel" onTurn={setTurn} /></>;
      }`,
      'next.config.mjs': "export default { output: 'export' };",
      'public/match.reel': writeReplay(match),
    });
    await sh(dir, 'npm', 'install', '--prefer-offline', 'next@15', 'react@19', 'react-dom@19');
    for (const name of ['package.json', 'dist'])
      cpSync(join(root, name), path(`node_modules/botreel/${name}`), { recursive: true });
    const env = { ...process.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' };
    const next = [path('node_modules/next/dist/bin/next'), 'build'];
    const { stdout, stderr } = await promisify(execFile)(process.execPath, next, { cwd: dir, env });
    expect(stdout + stderr).not.toMatch(/critical dependency|with warnings/i);
    expect(readFileSync(path('out/index.html'), 'utf8')).toContain('<botreel-player');

    const page = await open(await serveSite({}, { folder: path('out') }));
    await playerOn(page).board.waitFor();
    const seekAndRead = async () => {
      await playerOn(page).run((player) => player.seek(player.turn === 7 ? 8 : 7));
      return page.locator('output').textContent();
    };
    // The player may be ready before React has hydrated the page.
    await expect.poll(seekAndRead).toMatch(/^[78]$/);
    expect(page.problems).toEqual([]);
  },
);

test("a game of one's own, bundled by the manual's recipe, plays in the element", async () => {
  const { run, path, json } = workspace({ 'site/cycles.html': recipe('site/cycles.html') });
  cpSync(join(root, 'samples/light-cycles'), path('samples/light-cycles'), { recursive: true });
  cpSync(join(root, 'dist'), path('site/botreel'), { recursive: true });
  const game = ['--game', 'samples/light-cycles/game.ts'];
  const { turns } = await json('play', 'cycles', 'roomy', 'straight', ...game, '--out', 'site/cycles.reel');
  await run(...recipe('bundle').trim().split(' ').slice(1));
  expect(readFileSync(path('site/light-cycles.js'), 'utf8')).not.toContain('Heads for the most room');

  const page = await open(`${await serveSite({}, { folder: path('site') })}cycles.html`);
  expect(await playerOn(page).run(({ error, turnCount }) => [error, turnCount])).toEqual([null, turns]);
  expect(page.problems).toEqual([]);
});

test('the manifest lists what the element has', async () => {
  const [{ attributes, members, cssParts }] = JSON.parse(
    readFileSync(join(root, 'dist/custom-elements.json'), 'utf8'),
  ).modules[0].declarations;
  const namesIn = (list: { name: string }[]) => list.map(({ name }) => name).sort();
  const player = playerOn(
    await open(await embed('<botreel-player src="match.reel" turn="100" unit="3"></botreel-player>')),
  );
  const found = await player.run(
    (element, names) => ({
      attributes: element.constructor.observedAttributes.sort(),
      members: names.filter((name) => name in element),
      parts: [...element.shadowRoot.querySelectorAll('[part]')].flatMap(({ part }) => [...part]),
    }),
    namesIn(members),
  );
  expect(found).toMatchObject({ attributes: namesIn(attributes), members: namesIn(members) });
  expect(namesIn(cssParts)).toEqual(expect.arrayContaining(found.parts));
});
