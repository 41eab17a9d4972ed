// What recording adds to a match under another referee, as that referee's own clock sees it.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { description, REFEREE } from '../contest/support.ts';
import { cliPath, workspace } from '../support/cli.ts';
import { medians, report, timeNode } from './measure.ts';

const BOT = `import sys, time
input()
while True:
    input(), input()
    time.sleep(float(sys.argv[1]))
    print('thinking', file=sys.stderr)
    print('BID 1', flush=True)`;

function setUp(flags: string, seconds: number) {
  const { dir, path } = workspace({ 'referee.mjs': REFEREE, 'bot.py': BOT, 'bids.json': description(flags) });
  const bot = `python3 bot.py ${seconds}`;
  const bare = () =>
    timeNode(
      ['referee.mjs', ...flags.split(' '), '-p1', bot, '-p2', bot, '-seed', '1', '-l', 'log.json'],
      dir,
    ).seconds;
  const recorded = () =>
    timeNode([cliPath, 'play', 'bids.json', bot, bot, '--seed', '1', '--out', 'm.reel'], dir).seconds;
  return {
    bare,
    recorded,
    times: () => JSON.parse(readFileSync(path('times.json'), 'utf8')).sort((a, b) => a - b),
  };
}

test('an answer', () => {
  const { bare, recorded, times } = setUp('-turns 1000 -times times.json', 0.001);
  const [without, within] = [bare, recorded].map((run) => (run(), times()));
  expect(within).toHaveLength(1998);
  for (const share of [0.5, 0.99]) {
    const at = (all: number[]) => 1000 * all[Math.floor(share * all.length)];
    report(`Answer time, ${100 * share}th percentile`, 'µs', at(within), at(without));
  }
});

test('a match of 200 turns, with 2 s to start the referee and 10 ms for an answer', () => {
  const { bare, recorded } = setUp('-turns 200 -startup 2000', 0.01);
  const [figure, baseline] = medians(3, recorded, bare);
  report('Match under another referee', 's', figure, baseline);
});
