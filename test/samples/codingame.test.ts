import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadGame } from '../../engine/games/registry.ts';
import { Inputs } from '../../engine/replay/inputs.ts';
import { splitLines } from '../../formats/text.ts';
import { games, statementOf } from '../../samples/codingame/build-statements.mjs';
import { played } from '../support/matches.ts';
import { root } from '../support/reference.ts';

const sample = (game: string, name: string) =>
  readFileSync(`${root}samples/codingame/${game}/${name}`, 'utf8');

/** Does with an input what the code that CodinGame generates from a stub would do, and gives what that writes. */
function runStub(stub: string, input: string[]) {
  const values = new Map<string, number>();
  const written: string[] = [];
  const amount = (word: string) => values.get(word) ?? Number(word);
  const read = (variables: string[]) => {
    const words = input.shift()!.split(' ');
    expect(words).toHaveLength(variables.length);
    variables.forEach((variable, place) => {
      if (variable.endsWith(':int')) expect(words[place]).toMatch(/^-?\d+$/);
      values.set(variable.split(':')[0], Number(words[place]));
    });
  };
  const run = ([verb, ...rest]: string[]) => {
    if (verb === 'read') read(rest);
    else if (verb === 'write') written.push(rest.join(' '));
    else if (verb === 'loopline') read(Array(amount(rest[0])).fill(rest[1]));
    else for (let count = amount(rest[0]); count > 0; count--) run(rest.slice(1));
  };
  const [start, loop] = stub
    .split('\n\n')[0]
    .split('gameloop\n')
    .map((part) => splitLines(part).map((line) => line.split(' ')));
  start.forEach(run);
  while (input.length > 0) loop.forEach(run);
  return written;
}

test.each(games)("the stub of %s reads the game's input, and writes valid commands", async (id) => {
  const game = await loadGame(id);
  const match = await played({ game, bots: Object.keys(game.bots).slice(0, game.players) });
  const written = runStub(
    sample(id, 'stub.txt'),
    splitLines(new Inputs(game, match).upTo(match.turns.length, 0)),
  );
  const asked = match.turns.flatMap(({ answers: [answer] }) => (answer.asked ? answer.orders : []));
  expect(written.map((line) => game.protocol.readLine(line))).toHaveLength(asked.length);
});

test.each(games)('the statement of %s is the one that its page in the manual gives', (id) => {
  expect(sample(id, 'statement_en.html'), 'Run samples/codingame/build-statements.mjs').toBe(statementOf(id));
  expect(statementOf(id)).toContain('statement-protocol');
});
