import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { clash } from '../../engine/games/clash/game.ts';
import { roguelike } from '../../engine/games/roguelike/game.ts';
import { forkMatch } from '../../engine/replay/fork.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { workspace } from '../support/cli.ts';
import { played } from '../support/matches.ts';

const duel = (bots: string[], seed = 1) => played({ bots, seed, rules: { turns: 30 } });
const ARENA = 'arena clash hunter random --matches 4 --seed 1 --set turns=30 --keep all --dir run'.split(' ');

/** The names in each table of standings, in order. */
function listTables(html: string) {
  const tables = html.match(/aria-label="Standings.*?<\/table>/gs) ?? [];
  return tables.map((table) => [...table.matchAll(/<bdi>(.*?)</g)].map(([, name]) => name));
}

test('a copy counts once, and a fork not at all', async () => {
  const match = await duel(['hunter', 'random']);
  const fork = (bots: string[]) =>
    forkMatch({
      game: clash,
      replay: match,
      turn: 20,
      bots,
      commands: new Map([[0, 'SELFDESTRUCTION']]),
    }).finish();
  const files = [match, match, await fork(['author', 'guard']), await fork(['hunter', 'random'])];
  const { json, path } = workspace(
    Object.fromEntries(files.map((replay, index) => [`in/${index}.reel`, writeReplay(replay)])),
  );
  expect(await json('publish', 'in', '--out', 'site')).toMatchObject({ bots: 2, matches: 1, replays: 3 });
  expect(readFileSync(path('site/index.html'), 'utf8')).toContain('Clips and forks');
});

test('an arena counts once beside its backup and its own matches, and not when its results were changed', async () => {
  const { json, run, path, write } = workspace({
    'again.reel': writeReplay(await duel(['hunter', 'random'])),
  });
  await json(...ARENA);
  cpSync(path('run'), path('backup'), { recursive: true, filter: (file) => !file.endsWith('match-1.reel') });
  const once = { bots: 2, matches: 4, replays: 4 };
  expect(await json('publish', 'backup', 'run', 'again.reel', '--out', 'site')).toMatchObject(once);

  const rows = readFileSync(path('run/results.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const change of [
    { winner: 1 - rows[2].winner },
    { scores: [1, 2] },
    { bots: rows[2].bots.toReversed() },
  ]) {
    write(
      'run/results.jsonl',
      rows
        .with(2, { ...rows[2], ...change })
        .map((row) => `${JSON.stringify(row)}\n`)
        .join(''),
    );
    const { code, stderr } = await run('publish', 'run', '--out', 'site');
    expect([code, stderr]).toEqual([2, expect.stringMatching(/Match 3 .* disagrees with its replay/)]);
  }
});

test('groups that never met are ranked apart, and figures stand in the order of the names', async () => {
  const second = await duel(['guard', 'tactician']);
  const { json, path } = workspace({
    'in/a.reel': writeReplay(await duel(['hunter', 'random'])),
    'in/b.reel': writeReplay(second),
  });
  await json('publish', 'in', '--out', 'site');
  const tables = listTables(readFileSync(path('site/index.html'), 'utf8'));
  expect(tables.map((names) => names.toSorted())).toEqual([
    ['hunter', 'random'],
    ['guard', 'tactician'],
  ]);
  const pages = readdirSync(path('site/matches')).map((name) =>
    readFileSync(path(`site/matches/${name}`), 'utf8'),
  );
  expect(second.result.winner).toBe(1);
  expect(pages.find((page) => page.includes('guard vs tactician'))).toContain(
    `Robots ${second.result.stats.map(({ robots }) => robots).join(' to ')}`,
  );
});

test('in a game for one, playing more maps does not make a bot better', async () => {
  const games = [
    ['pathfinder', 1],
    ['walker', 1],
    ['walker', 2],
    ['walker', 3],
    ['walker', 4],
  ] as const;
  const { json, write, path } = workspace();
  for (const [bot, seed] of games)
    write(`in/${bot}${seed}.reel`, writeReplay(await played({ game: roguelike, bots: [bot], seed })));
  await json('publish', 'in', '--out', 'site');
  expect(listTables(readFileSync(path('site/index.html'), 'utf8'))).toEqual([['pathfinder', 'walker']]);
});

test('an unfinished arena is called so, and one without a match leaves the site as it was', async () => {
  const { json, run, path, write } = workspace();
  const publish = () => run('publish', 'run', '--out', 'site');
  await json(...ARENA);
  expect((await publish()).stderr).not.toContain('not final');
  expect(readFileSync(path('site/index.html'), 'utf8')).not.toMatch(/so far|not final/);
  const [first] = readFileSync(path('run/results.jsonl'), 'utf8').split('\n');
  write('run/results.jsonl', `${first}\n`);
  expect(await publish()).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('run stopped after 1 match,'),
  });
  expect(readFileSync(path('site/index.html'), 'utf8')).toMatch(/1 match so far.*standings are not final/s);
  write('run/results.jsonl', '');
  expect(await publish()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No match has been played'),
  });
  expect(listTables(readFileSync(path('site/index.html'), 'utf8'))[0]).toHaveLength(2);
});
