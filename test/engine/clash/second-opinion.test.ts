import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../../engine/games/clash/commands.ts';
import { clash } from '../../../engine/games/clash/game.ts';
import { Random } from '../../../engine/game/random.ts';
import { PlainClash } from '../../support/plain-clash.ts';

const spell = (robots) => robots.map(({ x, y, player, hp }) => `${x},${y} ${player} ${hp}`).sort();

/** Uneven weights give crowded boards, queues of movers and massacres in turn. */
const habits = fc.array(fc.constantFrom(...COMMANDS, 'GUARD', 'GUARD'), { minLength: 1, maxLength: 30 });

test('the referee and a plain version of the rules agree on every input and board', () => {
  const property = fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), habits, (seed, choices) => {
    const chance = new Random(seed);
    const referee = clash.createReferee({ rules: clash.rules, seed });
    const plain = new PlainClash(seed);
    while (!referee.over) {
      const commands = referee.begin().map((units) => units.map(() => chance.pick(choices)));
      plain.begin();
      for (const player of [0, 1]) {
        expect(clash.protocol.writeInput(referee.view(player), false)).toBe(plain.input(player));
      }
      referee.resolve(commands, plain.turn % 2 ? [] : undefined);
      plain.resolve(commands);
      expect(spell(referee.board().units)).toEqual(spell([...plain.roster]));
    }
  });
  fc.assert(property, { seed: 6, numRuns: 25 });
});
