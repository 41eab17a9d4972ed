import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { root } from '../support/reference.ts';
import { playerOn } from '../viewer/support.ts';

const open = useBrowser();
const game = ['--game', `${root}samples/fog-dungeon/game.ts`];

test('the explorer escapes from most easy maps', async () => {
  const { standings } = await workspace().json(
    ...game,
    'arena',
    'fog-dungeon',
    'explorer',
    '--matches',
    '20',
    '--seed',
    '500',
  );
  expect(standings[0].wins).toBeGreaterThan(15);
});

test("it plays a Roguelike map, logs its thinking, and its page shows the hero's view without the bot", async () => {
  const { run, json, path } = workspace();
  const flags = ['--map', 'first-blood', '--no-time-limit'];
  const result = await json(...game, 'play', 'fog-dungeon', 'explorer', ...flags, '--out', 'm.reel');
  expect(result.outcome).toBe('escaped');
  expect((await run(...game, 'verify', 'm.reel')).code).toBe(0);
  expect((await run(...game, 'review', 'm.reel')).code).toBe(0);
  await run(...game, 'export', 'm.reel', '--annex', '--out', 'm.jsonl');
  for (const word of ['@option ', '@heat ', '@path '])
    expect(readFileSync(path('m.jsonl'), 'utf8')).toContain(word);

  await run(...game, 'export', 'm.reel', '--viewpoint', '0', '--turns', '20-30', '--out', 'm.html');
  expect(readFileSync(path('m.html'), 'utf8')).not.toContain('walled in');
  const page = await open(`file://${path('m.html')}`);
  const board = await playerOn(page).run((element) => element.state!.recording.boardAt(19));
  // The hero began at 4, 4, and the exit is at 23, 5.
  expect([board.knownCells![4][4], board.knownCells![5][23], board.maze[5][23]]).toEqual(['-', '?', '?']);
  expect(board.units.map(({ kind }) => kind)).not.toContain('exit');
  expect(page.problems).toEqual([]);
});
