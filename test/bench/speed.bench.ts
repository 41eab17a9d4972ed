import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { clash } from '../../engine/games/clash/game.ts';
import { loadStrategy } from '../../engine/match/built-in-bot.ts';
import { cliPath, workspace } from '../support/cli.ts';
import { PlainClash } from '../support/plain-clash.ts';
import { root } from '../support/reference.ts';
import { medians, report, timeNode } from './measure.ts';

function plainRate(matches = 300) {
  const makeBot = loadStrategy(clash, 'random');
  const started = performance.now();
  for (let seed = 0n; seed < matches; seed++) {
    const match = new PlainClash(seed);
    const bots = [makeBot(), makeBot()];
    while (match.turn < 100)
      match.resolve(match.begin().map((team, player) => bots[player]({ count: team.length })));
  }
  return (1000 * matches) / (performance.now() - started);
}

function arenaRate(matches = 20_000) {
  const flags = ['--matches', `${matches}`, '--jobs', '1', '--seed', '1'];
  return matches / timeNode([cliPath, 'arena', 'clash', 'random', 'random', ...flags]).seconds;
}

function eventsRate(matches = 5000) {
  const script = `import { clash, playMatch } from '${pathToFileURL(`${root}dist/node/botreel.js`).href}';
    for (let seed = 0; seed < ${matches}; seed++) {
      const turns = [];
      for await (const turn of playMatch({ game: clash, bots: ['random', 'random'], seed })) turns.push(turn);
    }`;
  return matches / timeNode(['--input-type=module', '--eval', script]).seconds;
}

test('random against random, beside a plain version of the rules', () => {
  const [plain, arena, events] = medians(3, plainRate, arenaRate, eventsRate);
  report('arena --jobs 1', 'matches/s', arena, plain);
  report('playMatch, all events kept', 'matches/s', events, plain);
});

test('start-up, beside an empty Node process', async () => {
  const { run, dir } = workspace({ 'empty.js': '' });
  await run('play', 'clash', 'author', 'author', '--seed', '1', '--out', 'm.reel');
  const commands = [['empty.js'], [cliPath, '--help'], [cliPath, 'inspect', 'm.reel']];
  const [empty, help, inspect] = medians(
    21,
    ...commands.map((args) => () => 1000 * timeNode(args, dir).seconds),
  );
  report('--help', 'ms', help, empty);
  report('inspect', 'ms', inspect, empty);
});
