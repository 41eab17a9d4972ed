import { readFileSync } from 'node:fs';
import { workspace } from '../support/cli.ts';

export const REFEREE = readFileSync(new URL('referee.mjs', import.meta.url), 'utf8');

/** `answer` is an expression of `turn` and `prize`, and `before` runs on each turn before it. */
export function bidder(answer: string, before = '') {
  return `readline();
    for (let turn = 1; ; turn++) {
      readline();
      const [prize, count] = readline().split(' ').map(Number);
      printErr('turn ' + turn);
      ${before}
      if (count > 0) print(${answer});
    }`;
}

export function description(flags = '', more = {}) {
  return JSON.stringify({ referee: `node referee.mjs ${flags}`, ...more });
}

export function contest(files: Record<string, string> = {}) {
  return workspace({
    'the referee/referee.mjs': REFEREE,
    'the referee/bids.json': description('', { players: [2, 4] }),
    'my bots/bold.js': bidder("'BID ' + prize"),
    'shy.js': bidder("'BID 3'"),
    ...files,
  });
}

export const BIDS = 'the referee/bids.json';
export const PLAY = ['play', BIDS, 'my bots/bold.js', 'shy.js', '--seed', '4', '--out', 'm.reel'];
