import { readdirSync, rmSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BOTS, botSpace } from '../support/bots.ts';

const MODULE = "export default () => (input) => 'GUARD\\n'.repeat(parseInt(input));";
const CLEAN = "require('fs').rmSync(process.env.BOTREEL_CACHE, { recursive: true, force: true });";
const ARENA = ['--matches', '4', '--jobs', '1', '--set', 'turns=3', '--no-time-limit', '--json'];

test.each([
  ['deleted', 'a.js', rmSync],
  ['emptied', 'a.js', truncateSync],
  ['deleted', 'module:b.mjs', rmSync],
])('when the files in the cache are %s, %s is built again', async (_, bot, damage) => {
  const { firstOrder, path } = botSpace({ 'a.js': BOTS.js("'GUARD'"), 'b.mjs': MODULE });
  await firstOrder(bot);
  const builds = readdirSync(path('cache'));
  for (const name of readdirSync(path(`cache/${builds[0]}`))) damage(path(`cache/${builds[0]}/${name}`));
  expect(await firstOrder(bot)).toBe('GUARD');
  expect(readdirSync(path('cache'))).toEqual(builds);
});

test('an arena plays on when the cache is cleaned during each match', async () => {
  const { run } = botSpace({ 'a.js': BOTS.js("'GUARD'", CLEAN) });
  const { stdout } = await run('arena', 'clash', 'a.js', 'guard', ...ARENA);
  expect(JSON.parse(stdout)).toMatchObject({ matches: 4, failureGroups: [] });
});

test('a bot that fails while its build is taken away has not lost', async () => {
  const { run } = botSpace({ 'a.js': `${CLEAN} process.exit(1);` });
  expect(await run('arena', 'clash', 'a.js', 'guard', ...ARENA)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('The build of a.js was deleted or changed while it played.'),
  });
});
