import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { root } from '../support/reference.ts';

function withSample(name: string, files: Record<string, string> = {}) {
  const folder = workspace(files);
  cpSync(`${root}samples/${name}/game.ts`, folder.path('game.ts'));
  return {
    ...folder,
    plainJson: folder.json,
    run: (...args: string[]) => folder.run('--game', 'game.ts', ...args),
    json: (...args: string[]) => folder.json('--game', 'game.ts', ...args),
  };
}

const column = (x: number) => `for (;;) { for (let row = 0; row < 6; row++) readline(); print(${x}); }`;

test.each([
  ['connect-four', ['planner', 'greedy']],
  ['pod-race', ['racer', 'rookie']],
  ['pod-race', ['rookie', 'racer:foresight=1', 'racer', 'racer:foresight=6']],
])('%s with %j plays, verifies, forks, ranks and exports', async (id, bots) => {
  const { run, json, plainJson, path } = withSample(id);
  const result = await json('play', id, ...bots, '--seed', '3', '--out', 'm.reel');
  expect(result.players.map(({ rank }) => rank).sort((a, b) => a - b)).toEqual(
    bots.map((_, index) => index + 1),
  );
  expect(await plainJson('inspect', 'm.reel')).toEqual(result);
  expect((await json('fork', 'm.reel', ...bots, '--turn', '9', '--out', 'f.reel')).digest).toBe(
    result.digest,
  );
  for (const out of ['c.reel', 'c.gif', 'c.html', 'c.png'])
    expect(await run('export', 'm.reel', '--turns', '5-7', '--out', out)).toMatchObject({ code: 0 });
  expect(readFileSync(path('c.gif'), 'latin1').slice(0, 3)).toBe('GIF');
  expect((await run('verify', 'm.reel', 'f.reel', 'c.reel')).code).toBe(0);

  const arena = ['arena', id, ...bots, '--matches', '4', '--seed', '1', '--dir', 'out'];
  const summary = await json(...arena);
  expect(summary.standings.find(({ wins }) => wins === 4).name).toMatch(/^(planner|racer)$/);
  expect(await json(...arena)).toEqual(summary);
});

test('in Connect Four only the player to move is asked, and a full column disqualifies', async () => {
  const { run, json } = withSample('connect-four', { 'left.js': column(0), 'right.js': column(6) });
  const full = await json('play', 'connect-four', 'left.js', 'left.js', '--no-time-limit', '--out', 'm.reel');
  expect(full).toMatchObject({ turns: 6, winner: 1 });
  expect(full.players[0].disqualified).toEqual({
    reason: 'invalid-command',
    turn: 7,
    detail: 'Its answer was "0". Column 0 is full.',
  });
  const { input } = await json('inspect', 'm.reel', '--turn', '4', '--input', '--player', '1');
  const empty = (rows: number) => '.......\n'.repeat(rows);
  expect(input).toBe(`${empty(5)}O......\n${empty(3)}O......\nX......\nO......\n`);

  const fork = [
    'fork',
    'm.reel',
    'right.js',
    'left.js',
    '--no-time-limit',
    '--turn',
    '6',
    '--out',
    'f.reel',
    '--command',
  ];
  expect(await run(...fork, '0=0')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Column 0 is full'),
  });
  expect(await run(...fork, '1=2')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not the move of player 1'),
  });
  expect(await json(...fork, '0=2')).toMatchObject({ turns: 7, winner: 0 });
});

test('a pod that crashes leaves the others racing, also under referee', async () => {
  const { json } = withSample('pod-race', {
    'crash.js': `readline(); print('0 0 100'); readline(); process.exit(1);`,
  });
  const flags = ['--seed', '3', '--no-time-limit'];
  const { players, outcome } = await json(
    'play',
    'pod-race',
    'crash.js',
    'rookie',
    'racer',
    ...flags,
    '--out',
    'm.reel',
  );
  expect([outcome, players]).toMatchObject([
    'first',
    [
      { rank: 3, disqualified: { turn: 2 } },
      { rank: 2, gates: 10 },
      { rank: 1, gates: 10 },
    ],
  ]);
  expect(
    await json('referee', 'pod-race', '-p1', 'crash.js', '-p2', 'rookie', '-p3', 'racer', ...flags),
  ).toMatchObject({ ranks: [2, 1, 0], errors: [1, 0, 0] });
});

test('nobody wins a pod race in which every bot crashes', async () => {
  const { json } = withSample('pod-race', { 'crash.js': 'process.exit(1);' });
  expect(await json('play', 'pod-race', 'crash.js', 'crash.js', 'crash.js', '--seed', '3')).toMatchObject({
    winner: null,
    outcome: 'retired',
    players: [{ rank: 1 }, { rank: 1 }, { rank: 1 }],
  });
});
