import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCase, runCase, writeCase } from '../../../engine/analysis/cases.ts';
import { clash } from '../../../engine/games/clash/game.ts';
import { orderNumber } from '../../../engine/game/units.ts';
import { loadGame } from '../../../engine/games/registry.ts';
import { seatBots } from '../../../engine/match/play.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { InputError } from '../../../formats/errors.ts';
import { workspace } from '../../support/cli.ts';
import { played } from '../../support/matches.ts';
import { root } from '../../support/reference.ts';

test.each([
  ['clash', 'guard'],
  ['roguelike', 'walker'],
  ['connect-four', 'planner'],
  ['pod-race', 'rookie'],
])('a case of %s that version 0.2.0 saved opens and runs', async (game, bot) => {
  const own = ['clash', 'roguelike'].includes(game) ? [] : ['--game', `${root}samples/${game}/game.ts`];
  const file = `${root}test/fixtures/notes-and-cases/${game}.case`;
  const { cases } = await workspace({}).json(...own, 'test', bot, file, '--no-time-limit');
  const avoid = /^avoid: (.*)$/m.exec(readFileSync(file, 'utf8'))[1];
  expect(cases).toMatchObject([{ passed: true, avoid: [avoid], command: expect.any(String) }]);
});

const CASE = '# Hit it.\ngame: clash\nexpect: ATTACK RIGHT\nboard:\n. . . .\n. A:this B2 .\n. . . .\n';

test.each([
  [clash, 'brawler', await played({ bots: ['brawler', 'brawler'], rules: { turns: 30, robotHp: 8 } })],
  [
    roguelike,
    'walker',
    await played({ game: roguelike, bots: ['walker'], stage: roguelike.stages.named.greed }),
  ],
] as const)(
  'a bot without memory passes any case that expects what it did: %#',
  async (game, name, match) => {
    const [bot] = seatBots(
      game as never,
      match.header.players.map(() => name),
    );
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: match.end }),
      fc.nat(),
      async (turn, place) => {
        const orders = match.turnAt(turn).answers.flatMap((answer) => answer.orders);
        fc.pre(orders.length > 0);
        const { unit, command } = orders[place % orders.length];
        for (const [wish, passed] of [
          ['expect', true],
          ['avoid', false],
        ] as const) {
          const text = writeCase(game as never, match, {
            turn,
            number: orderNumber(unit),
            source: 'a',
            expect: [],
            avoid: [],
            [wish]: [command],
          });
          const tested = await readCase(text, loadGame);
          expect(tested.start.header.rules).toEqual(match.header.rules);
          expect(await runCase(game as never, tested, bot, {})).toMatchObject({ passed });
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
  },
);

test('a case may be typed in any letter case, with Windows line ends and loose spaces', async () => {
  const typed = CASE.replace('expect: ATTACK RIGHT', '  Expect :  attack  right ').replaceAll('\n', ' \r\n');
  expect(await readCase(typed, loadGame)).toMatchObject({
    notes: ['Hit it.'],
    number: 0,
    expect: ['ATTACK RIGHT'],
  });
});

test.each([
  ['expect: ATTACK RIGHT', 'expcet: GUARD', /^Line 3: "expcet: GUARD" should start with/],
  ['expect: ATTACK RIGHT', '', /needs a command to expect or to avoid/],
  ['ATTACK RIGHT', 'JUMP', /"JUMP" is no command/],
  ['ATTACK RIGHT', 'GUARD or MOVE UP', /more than the command GUARD/],
  ['board:', 'avoid: attack right\nboard:', /both expects and avoids ATTACK RIGHT/],
  ['board:', 'turn: 101\nboard:', /match is over/],
  ['game: clash', '', /must name its game/],
  [':this', '', /Mark the robot/],
  ['B2', 'C2', /Line 6/],
])('a case with %j as %j is refused', async (right, wrong, message) => {
  const reading = readCase(CASE.replace(right, wrong), loadGame);
  await expect(reading).rejects.toThrow(InputError);
  await expect(reading).rejects.toThrow(message);
});
