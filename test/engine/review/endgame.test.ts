import { expect, test } from 'vitest';
import { listSituations } from '../../../engine/analysis/decisions.ts';
import { Random } from '../../../engine/game/random.ts';
import { clash } from '../../../engine/games/clash/game.ts';
import { amendTurn } from '../../../engine/replay/amend.ts';
import { staged } from '../../support/matches.ts';
import { reviewed } from './support.ts';

/** Five weak robots against four strong ones. A blast would take 16 HP for 2, and give up the lead. */
const AHEAD = `
  . .   .     .   . . . .  . .  . .
  . B10 .     B10 . . . A2 . A2 . .
  . .   A2:me .   . . . .  . .  . .
  . B10 .     B10 . . . A2 . A2 . .
  . .   .     .   . . . .  . .  . .
  . .   .     .   . . . .  . .  . .`;

const scenario = (board: string, command: string, turnsLeft: number) =>
  staged([board, `turn: me ${command}`, ...Array(turnsLeft).fill('turn: 0 GUARD')].join('\n'));

const resultFor = (player: number, { result: { winner } }) =>
  winner === null ? 0.5 : Number(winner === player);

test.each([0, 1, 2, 3, 4])(
  'with %d turns to follow, a trade of HP for the lead in robots is never advised',
  async (left) => {
    const match = await scenario(AHEAD, 'GUARD', left);
    expect(match.result.winner).toBe(0);
    const { findings } = reviewed(clash, match, { player: 0 });
    expect(findings.filter(({ better }) => better === 'SELFDESTRUCTION')).toEqual([]);
  },
);

test.each([0, 1, 2])('with %d turns to follow, that trade is a blunder', async (left) => {
  const match = await scenario(AHEAD, 'SELFDESTRUCTION', left);
  expect(match.result.winner).toBe(1);
  expect(reviewed(clash, match, { player: 0 }).decisions).toMatchObject([{ turn: 1, grade: 'blunder' }]);
});

test('where HP break the tie, a wasted last attack is a blunder, and elsewhere it costs nothing', async () => {
  const decisionsWith = async (far: string) => {
    const board = `. . . . . . . . .\n. A9:me B9 . . . ${far} . .\n. . . . . . . . .`;
    return reviewed(clash, await scenario(board, 'ATTACK UP', 0), { player: 0 }).decisions;
  };
  expect(await decisionsWith('.')).toMatchObject([{ grade: 'blunder' }]);
  expect(await decisionsWith('A')).toEqual([]);
});

test('a last robot that takes the last enemy with it has thrown the match away, however many turns are left', async () => {
  const match = await scenario('. . . . .\n. A:me B2 . .\n. . . . .', 'SELFDESTRUCTION', 20);
  const { decisions, chances } = reviewed(clash, match, { player: 0 });
  expect(decisions).toMatchObject([{ turn: 1, grade: 'blunder' }]);
  expect(new Set(chances.slice(1))).toEqual(new Set([0.5]));
});

test('on random last turns, results are the referee’s, and no advice makes one worse', async () => {
  const random = new Random(7);
  let thrown = 0;
  for (let round = 0; round < 40; round++) {
    const robots = Array.from({ length: 8 }, (_, index) => `${'AB'[index % 2]}${1 + random.below(6)}`);
    const cells = random.shuffle([...robots, ...Array(32).fill('.')]);
    const rows = [0, 1, 2, 3].map((y) => cells.slice(10 * y, 10 * y + 10).join(' '));
    const commands = robots.map((_, id) => `${id} ${random.pick(clash.commands)}`);
    const match = await staged([...rows, `turn: ${commands.join(', ')}`].join('\n'));
    const resultWith = ({ player, unit }, command) =>
      resultFor(player, amendTurn(clash, match, 1, new Map([[unit, command]])));
    const analyst = clash.review.analyse(match);
    for (const situation of listSituations(match, 1)) {
      for (const { command, result } of analyst.weigh(situation))
        expect(result).toBe(resultWith(situation, command));
    }
    for (const decision of reviewed(clash, match).decisions) {
      const gain = resultWith(decision, decision.better) - resultFor(decision.player, match);
      expect(gain).toBeGreaterThanOrEqual(0);
      if (gain > 0) expect(decision.grade).toBe('blunder');
      thrown += Number(gain > 0);
    }
  }
  expect(thrown).toBeGreaterThan(10);
});
