import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cutClip } from '../../engine/replay/clip.ts';
import { roguelike } from '../../engine/games/roguelike/game.ts';
import { splitWords } from '../../formats/command-line.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { workspace } from '../support/cli.ts';
import { played, scriptedBot } from '../support/matches.ts';
import { root } from '../support/reference.ts';

const rules = { turns: 30 };
const first = await played({ bots: ['random', 'hunter'], rules });
const FILES = {
  'all/a.reel': writeReplay(first),
  'all/b.reel': writeReplay(await played({ bots: ['brawler', 'random'], rules, seed: 2 })),
};
const CONNECT_FOUR = ['--game', `${root}samples/connect-four/game.ts`];

test('a review of one match has its costliest decisions, its players and its chances', async () => {
  const { json } = workspace(FILES);
  const { decisions, players, chances, lastChance } = await json('review', 'all/a.reel', '--top', '4');
  const costs = decisions.map(({ cost }) => cost);
  expect(costs).toHaveLength(4);
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  const [{ file, turn, player, unit, command, better }] = decisions;
  expect(first.turnAt(turn).answers[player].orders).toContainEqual({ unit, command });
  expect([file, better === command]).toEqual(['all/a.reel', false]);
  expect(players.map(({ name }) => name)).toEqual(['random', 'hunter']);
  expect(players[0].accuracy).toBeLessThan(players[1].accuracy);
  expect([chances.length, lastChance]).toEqual([31, null]);
});

test('a bot that gave no command has no accuracy', async () => {
  const match = await played({ bots: [scriptedBot(() => [], 'mute'), 'hunter'] });
  const { json, run } = workspace({ 'm.reel': writeReplay(match) });
  expect((await json('review', 'm.reel')).players[0]).toMatchObject({ name: 'mute', accuracy: null });
  expect((await run('review', 'm.reel')).stdout).toMatch(/^mute +– /m);
});

test('over a folder a bot is followed in either seat, on any number of threads, and a damaged file is left out', async () => {
  const { json, run } = workspace({ ...FILES, 'all/c.reel': FILES['all/a.reel'].slice(0, 20) });
  const review = await json('review', 'all', '--bot', 'random', '--top', '999');
  expect(review.players).toMatchObject([{ name: 'random', matches: 2 }]);
  expect(new Set(review.decisions.map(({ file, player }) => `${file} ${player}`))).toEqual(
    new Set(['all/a.reel 0', 'all/b.reel 1']),
  );
  expect(await json('review', 'all', '--bot', 'random', '--top', '999', '--jobs', '1')).toEqual(review);
  const { stdout, stderr } = await run('review', 'all', '--bot', 'random');
  expect(stdout).toContain(`1. ${review.habits[0].title}: ${review.habits[0].count} times`);
  expect(stderr).toMatch(/c\.reel.*left out/);
  const deaths = await json('find', 'all', 'death', '--bot', 'random');
  expect(deaths).toHaveLength(review.players[0].ledger.total.deaths);
});

test('a clip and a fork are reviewed, and each turn of the fork goes to the bot that played it', async () => {
  const { json } = workspace({ ...FILES, 'clip.reel': writeReplay(cutClip(first, 11, 20)) });
  const clip = await json('review', 'clip.reel', '--top', '999');
  expect(clip.chances).toHaveLength(11);
  expect(Math.min(...clip.decisions.map(({ turn }) => turn))).toBeGreaterThan(10);
  await json('fork', 'all/a.reel', 'guard', 'hunter', '--turn', '15', '--out', 'fork.reel');
  const { decisions } = await json('review', 'fork.reel', '--player', '0', '--top', '999');
  expect(new Set(decisions.map(({ name, turn }) => `${name} ${turn > 15}`))).toEqual(
    new Set(['random false', 'guard true']),
  );
});

test('the last chance of a lost Roguelike game escapes when it is forked', async () => {
  const lost = await played({
    game: roguelike,
    bots: ['walker'],
    stage: roguelike.stages.named['two-doors'],
  });
  const { json, run } = workspace({ 'a.reel': writeReplay(lost) });
  const { lastChance, decisions } = await json('review', 'a.reel');
  const fork = ['fork', 'a.reel', 'walker', '--turn', String(lastChance.turn - 1), '--out', 'b.reel'];
  const forked = await json(...fork, '--command', `${decisions[0].unit}=${lastChance.plan}`);
  expect(forked).toMatchObject({ outcome: 'escaped', score: lastChance.score });

  const [, printed] = /^ {2}botreel (fork .*)$/m.exec((await run('review', 'a.reel')).stdout);
  expect(await json(...splitWords(printed))).toMatchObject({ outcome: 'escaped', score: lastChance.score });
});

test('the last chance of a bot that failed is on the turn that was not played, and escapes too', async () => {
  const { json, run } = workspace({ 'bad.js': 'readline(); print("nonsense");' });
  await json('play', 'roguelike', 'bad.js', '--map', 'first-blood', '--no-time-limit', '--out', 'a.reel');
  const { stdout } = await run('review', 'a.reel');
  expect(stdout).toContain('Last chance: turn 1, for a score of 850.');
  const [, printed] = /^ {2}botreel (fork .*)$/m.exec(stdout.replace('YOUR_BOT', 'walker'));
  expect(await json(...splitWords(printed))).toMatchObject({ outcome: 'escaped', score: 850 });
});

test('in Connect Four a missed block and a missed win are blunders, and become cases', async () => {
  const moves = (columns: number[]) =>
    `for (const x of [${columns.join()}]) { for (let row = 0; row < 6; row++) readline(); print(x); }`;
  const { json, run } = workspace({ 'a.js': moves([0, 0, 0, 1, 0]), 'b.js': moves([6, 5, 6, 2]) });
  await json(...CONNECT_FOUR, 'play', 'connect-four', 'a.js', 'b.js', '--no-time-limit', '--out', 'm.reel');
  const { decisions, habits } = await json(...CONNECT_FOUR, 'review', 'm.reel');
  const blunders = decisions.filter(({ grade }) => grade === 'blunder');
  expect(blunders.map(({ turn, better }) => `${turn}: ${better}`).sort()).toEqual(['6: 0', '7: 0', '8: 0']);
  expect(habits.map(({ title, count }) => [title, count])).toEqual([
    ['Misses a block', 2],
    ['Misses a win', 1],
  ]);
  await run(...CONNECT_FOUR, 'case', 'm.reel', '--turn', '6', '--expect', '0', '--out', 'block.case');
  expect(await json(...CONNECT_FOUR, 'test', 'greedy', 'block.case')).toMatchObject({ passed: 1, failed: 0 });
});

test('a failed case shows its board and the log of its robot, and exits with 1', async () => {
  const bot = `for (;;) {
    const count = Number(readline());
    for (let line = 0; line < 5 * count; line++) readline();
    for (let place = 0; place < count; place++) { printErr('@unit ' + place); printErr('place ' + place); }
    for (let place = 0; place < count; place++) print('GUARD always');
  }`;
  const { run, path } = workspace({ ...FILES, 'bot.js': bot, 'cases/README.txt': 'Notes.' });
  const { unit } = first.turnAt(12).answers[1].orders[0];
  const save = (...wish: string[]) =>
    run('case', 'all/a.reel', '--turn', '12', '--unit', String(unit), ...wish);
  await save('--expect', 'guard', 'MOVE UP', '--out', 'cases/a.case');
  await save('--avoid', 'GUARD', '--out', 'cases/b.case');
  const { code, stdout } = await run('test', 'bot.js', 'cases', '--no-time-limit');
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^FAIL cases.b\.case\n {2}The bot gives GUARD \("always"\), and the case avoids GUARD\./,
  );
  expect(stdout).toContain(
    readFileSync(path('cases/b.case'), 'utf8')
      .split('\n')
      .find((line) => line.includes(':this')),
  );
  expect(stdout).toMatch(/stderr:\n {4}place \d+\n\nbot passes 1 of 2 cases\./);
  expect((await run('test', 'bot.js', 'cases/a.case', '--no-time-limit')).code).toBe(0);
});

test.each([
  ['review all --bot nobody', /No bot is called "nobody".*random, hunter, brawler/],
  ['review all/a.reel --player 2', /player 2/i],
  ['case all/a.reel --turn 1 --unit 99 --avoid GUARD --out a.case', /Unit 99 takes no command on turn 1/],
  ['case all/a.reel --turn 1 --unit 0 --out a.case', /--expect/],
  ['case all/a.reel --turn 1 --unit 0 --avoid GUARD --out all/b.reel', /a name for a replay/],
  ['test guard all', /holds no cases/],
])('%s is refused', async (line, message) => {
  const { code, stderr } = await workspace(FILES).run(...line.split(' '));
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});
