import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { cutClip } from '../../engine/replay/clip.ts';
import { roguelike } from '../../engine/games/roguelike/game.ts';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { KEEP_ALL } from '../support/arena.ts';
import { workspace } from '../support/cli.ts';
import { played } from '../support/matches.ts';
import { root } from '../support/reference.ts';

const QUICK = ['--set', 'turns=12', '--seed', '1', '--no-time-limit'];
const duel = (bots: string[], seed = 1) => played({ bots, seed, rules: { turns: 12 } });
const [first, second] = [await duel(['hunter', 'random']), await duel(['random', 'brawler'], 2)];
const REPLAYS = { 'in/a.reel': writeReplay(first), 'in/b.reel': writeReplay(second) };

/** Each file by its path, with replays unzipped. */
function filesIn(dir: string): Record<string, string> {
  const names = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(dir, name)).isFile(),
  );
  const read = (name: string) =>
    (name.endsWith('.reel') ? gunzipSync : Buffer.from)(readFileSync(join(dir, name)));
  return Object.fromEntries(names.map((name) => [name, read(name).toString('latin1')]));
}

function brokenLinks(files: Record<string, string>) {
  return Object.entries(files)
    .filter(([name]) => name.endsWith('.html'))
    .flatMap(([name, html]) =>
      [...html.matchAll(/(?:href|src)="([^"#]+)/g)].map(([, link]) => join(dirname(name), link)),
    )
    .filter((target) => !(target in files));
}

test('a site gives nothing away, and names neither break out of the text nor choose a path', async () => {
  const leaky = `readline(); printErr('SECRET log'); print('GUARD SECRET message\\nGUARD'); throw new Error('SECRET crash');`;
  const { json, path, dir } = workspace({
    'SECRET-dir/<img src=x>.js': leaky,
    'SECRET-dir/CON.js': leaky,
    'SECRET-dir/bad.js': '(',
  });
  await json(
    'arena',
    'clash',
    'SECRET-dir',
    '..=guard',
    '--skip-broken',
    '--keep',
    'all',
    '--matches',
    '2',
    '--dir',
    'SECRET',
    ...QUICK,
  );
  expect(Object.values(filesIn(path('SECRET'))).join()).toContain('SECRET log');
  expect(await json('publish', 'SECRET', '--out', 'site', '--title', '</title><i>')).toMatchObject({
    bots: 3,
    matches: 6,
    replays: 6,
  });
  const files = filesIn(path('site'));
  for (const [name, content] of Object.entries(files)) {
    expect(name).toMatch(/^(\.botreel-files|index\.html|[a-z]+\/[\w-][\w.-]*)$/);
    expect([name, content.includes('SECRET'), content.includes(dir)]).toEqual([name, false, false]);
    if (name.endsWith('.html')) expect(content).not.toMatch(/<img|<i>|og:/);
  }
  expect(brokenLinks(files)).toEqual([]);
});

test("an arena's standings count the matches that it did not keep, in a folder of any version", async () => {
  const { run, path } = workspace();
  cpSync(`${root}test/fixtures/arena-1`, path('all/d'), { recursive: true });
  const { code, stderr } = await run('publish', 'all', 'all/d/replays/match-1.reel', '--out', 'site');
  expect([code, stderr]).toEqual([0, expect.stringContaining('Only 1 of 3 matches have a replay')]);
  expect(readFileSync(path('site/index.html'), 'utf8')).toMatch(/hunter.*1–2–0.*brawler.*0–2–1/s);
});

test('replays of two games and a clip make one site, and a captioned copy replaces its match', async () => {
  const captions = [{ from: 3, to: 5, title: 'The trap closes' }];
  const { json, path } = workspace({
    ...REPLAYS,
    'in/story.reel': writeReplay({ ...first, header: { ...first.header, captions } }),
    'in/clip.reel': writeReplay(cutClip(await duel(['guard', 'author']), 2, 4)),
    'in/dungeon.reel': writeReplay(await played({ game: roguelike, bots: ['walker'] })),
  });
  expect(await json('publish', 'in', '--out', 'site')).toMatchObject({ bots: 4, matches: 3, replays: 4 });
  const files = filesIn(path('site'));
  expect(files['index.html']).toMatch(
    /Standings in Clash of Bots.*Standings in Roguelike.*The trap closes.*Clips/s,
  );
  const [, featured] = /src="(matches[^"]+)"/.exec(files['index.html'])!;
  expect(readReplay(readFileSync(path(`site/${featured}`))).header.captions).toEqual(captions);
  expect(brokenLinks(files)).toEqual([]);
});

test("a bot's page tells what decided each match, and the podium leaves out none of a tie", async () => {
  const { json, path } = workspace({ 'dies.js': 'readline(); throw new Error();' });
  const bots = ['a=guard', 'b=guard', 'c=guard', 'd=guard', 'dies.js'];
  await json('arena', 'clash', ...bots, '--matches', '2', ...KEEP_ALL, ...QUICK);
  await json('publish', 'd', '--out', 'site');
  const files = filesIn(path('site'));
  expect(files[Object.keys(files).find((name) => name.startsWith('bots/a-'))!]).toMatch(
    /Win<\/span><b><bdi>Match \d+<\/bdi><\/b> <span><bdi>dies crashed on turn 1<\/bdi><\/span>/,
  );
  expect(files['index.html']).not.toContain('podium');
});

test('in a game for many, the site gives mean ranks, and figures in the order of the names', async () => {
  const { json, path } = workspace();
  const game = ['--game', `${root}samples/pod-race/game.ts`];
  const bots = ['idle=yes 0 0 0', 'racer', 'rookie'];
  await json('arena', 'pod-race', ...bots, ...game, '--matches', '1', '--seed', '1', ...KEEP_ALL);
  await json('publish', 'd', '--out', 'site', ...game);
  const files = filesIn(path('site'));
  expect(files['index.html']).toMatch(/Mean rank 1<.*<th>Mean rank<.*a better, an equal and a worse rank/s);
  expect(files['matches/1.html']).toMatch(/idle, racer, rookie.*racer wins.*Gates 0, 10, \d/s);
});

test('with --url, featured matches have a picture each, and the other pages share one', async () => {
  const { json, path } = workspace();
  await json('arena', 'clash', 'hunter', 'brawler', '--matches', '6', ...KEEP_ALL, ...QUICK);
  await json('publish', 'd', '--out', 'site', '--url', 'https://example.org/a b');
  const pages = Object.entries(filesIn(path('site'))).filter(([name]) => name.endsWith('.html'));
  const tag = (html: string, name: string) =>
    new RegExp(`og:${name}" content="https://example.org/a%20b/([^"]*)`).exec(html)![1];
  for (const [name, html] of pages) expect(tag(html, 'url') || 'index.html').toBe(name);
  const pictures = [...new Set(pages.map(([, html]) => tag(html, 'image')))];
  expect(pictures.map((name) => readFileSync(path(`site/${name}`)).readUInt32BE(16))).toEqual(
    Array(5).fill(1200),
  );
});

test('publishing again replaces only its own files, and after a failure the old site is whole', async () => {
  const { json, run, path, write } = workspace({
    ...REPLAYS,
    'site/CNAME': 'mine',
    'site/matches/mine.html': 'mine',
  });
  await json('publish', 'in', '--out', 'site');
  const whole = filesIn(path('site'));
  write('in/c.reel', REPLAYS['in/a.reel'].subarray(0, 5));
  expect(await run('publish', 'in', '--out', 'site', '--title', 'New')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('c.reel'),
  });
  expect(filesIn(path('site'))).toEqual(whole);

  await json('publish', 'in/a.reel', '--out', 'site');
  await json('publish', 'in/a.reel', '--out', 'fresh');
  expect(filesIn(path('site'))).toEqual({
    ...filesIn(path('fresh')),
    CNAME: 'mine',
    'matches/mine.html': 'mine',
  });
  expect(Object.keys(whole)).toEqual(expect.arrayContaining(Object.keys(filesIn(path('fresh')))));
});

test('Ctrl-C leaves the old site, and nothing else', async () => {
  const many = Array.from({ length: 2000 }, (_, index) => [`many/${index}.reel`, REPLAYS['in/a.reel']]);
  const { json, start, path } = workspace({ ...REPLAYS, ...Object.fromEntries(many) });
  await json('publish', 'in', '--out', 'site');
  const whole = filesIn(path('site'));
  const { child, done } = start('publish', 'many', '--out', 'site');
  await vi.waitFor(() => expect(existsSync(path('site/publish.lock'))).toBe(true), {
    timeout: 30_000,
    interval: 5,
  });
  child.kill('SIGINT');
  expect([(await done).code, filesIn(path('site'))]).toEqual([130, whole]);
});

test.each([
  ['in --out taken', /index.html is in the way/],
  ['in --out linked', /matches is in the way/],
  ['in --out listed', /is no file of a site/],
  ['in --out .', /would be public/],
  ['in --out in/a.reel', /is a file/],
  ['taken --out site', /no arena or replay in taken/],
  ['nowhere --out site', /Cannot read nowhere/],
  ['in --out site --url example.org', /plain address/],
  ['in --out site --url javascript:1', /plain address/],
])('publish %s is refused, and changes nothing', async (args, message) => {
  const { run, path, dir } = workspace({
    ...REPLAYS,
    'taken/index.html': 'mine',
    'listed/.botreel-site.json': '{"files": ["../in/a.reel"]}',
  });
  mkdirSync(path('linked'));
  symlinkSync(path('taken'), path('linked/matches'));
  const before = filesIn(dir);
  expect(await run('publish', ...args.split(' '))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
  expect(filesIn(dir)).toEqual(before);
});
