import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stripBots } from '../../../viewer/publish/node/strip-bots.ts';
import { workspace } from '../../support/cli.ts';
import { root } from '../../support/reference.ts';

const strip = (code: string) =>
  stripBots(`import { defineGame } from 'botreel';\n${code}`, ['bots', 'review']);
const SOLVE =
  "var table = build('SECRET'); function solve(view) { return table[shared(view)]; } function shared() {}";
const BOT = "{ summary: 'Wins.', create: () => (view) => solve(view) }";

test.each([
  `defineGame({ id: 'a', view: shared, bots: { teacher: ${BOT} } });`,
  `var bots = { teacher: ${BOT} }; var game = defineGame({ id: 'a', bots, view: shared }); export { game, bots };`,
  `var rules = { id: 'a', view: shared, 'bots': { teacher: ${BOT} } }; defineGame({ ...rules });`,
  `defineGame({ id: 'a', view: shared, bots: { teacher: ${BOT} }, review: { analyse: solve } });`,
])('what only the bots use is left out: %s', (game) => {
  const code = strip(`${SOLVE} ${game}`);
  expect(code).toContain('function shared');
  expect(code).not.toMatch(/SECRET|solve|Wins/);
});

test.each([
  `var bots = {}; bots.teacher = ${BOT}; defineGame({ id: 'a', bots });`,
  `var game = defineGame({ id: 'a', bots: {} }); game.bots.teacher = ${BOT};`,
  `function make() { return { id: 'a', bots: { teacher: ${BOT} } }; } defineGame(make());`,
  `var teacher = ${BOT}; defineGame({ id: 'a', bots: { teacher }, playTurn: () => teacher.create() });`,
  "defineGame({ id: 'a', bots: { teacher: { create: () => solve } }, playTurn: () => solve() });",
  `table.push('more'); defineGame({ id: 'a', bots: { teacher: ${BOT} } });`,
])('bots that cannot be told apart from the rest are refused: %s', (game) => {
  expect(strip(`${SOLVE} ${game}`)).toBeUndefined();
});

test.each([
  ['light-cycles', 'cycles roomy straight', 'Heads for the most room'],
  ['connect-four', 'connect-four greedy random', 'Wins or blocks'],
])('a page and a site of %s have its bots only with --with-bots', async (sample, match, summary) => {
  const { run, path } = workspace();
  const botreel = async (words: string) =>
    expect((await run('--game', `${root}samples/${sample}/game.ts`, ...words.split(' '))).code).toBe(0);
  const has = (file: string) => readFileSync(path(file), 'utf8').includes(summary);
  await botreel(`play ${match} --out m.reel`);
  await botreel('export m.reel --out a.html');
  await botreel('export m.reel --out b.html --with-bots');
  await botreel('publish m.reel --out site');
  expect(['a.html', 'b.html', 'site/assets/game.js'].map(has)).toEqual([false, true, false]);
});
