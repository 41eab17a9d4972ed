import { describe, expect, test } from 'vitest';
import { ATTACK, EXPLODE, HOLD, MOVE } from '../../../engine/games/clash/bots/boss/actions.ts';
import { EnemyModel } from '../../../engine/games/clash/bots/boss/enemy-model.ts';
import { Forecast } from '../../../engine/games/clash/bots/boss/forecast.ts';
import { trackPatch, Inference } from '../../../engine/games/clash/bots/boss/inference.ts';
import { Search } from '../../../engine/games/clash/bots/boss/search.ts';
import { stitch } from '../../../engine/games/clash/bots/boss/patch.ts';
import { Values } from '../../../engine/games/clash/bots/boss/weights.ts';
import { COMMANDS } from '../../../engine/games/clash/commands.ts';
import { clash } from '../../../engine/games/clash/game.ts';
import { Torus } from '../../../engine/games/clash/torus.ts';
import { squaresOf } from '../../../engine/games/clash/view.ts';
import { Random } from '../../../engine/game/random.ts';
import { maker } from './opponents/roster.ts';
import { commandsIn, scene } from './opponents/scene.ts';

const torus = Torus.of(15, 15);
const [UP, RIGHT, DOWN, LEFT] = [0, 1, 2, 3];

function patchesIn(referee) {
  referee.begin();
  return stitch(torus, squaresOf(referee.view(0)));
}

describe('piecing views together', () => {
  test('joins a chain of robots that see each other, and no others', () => {
    const patches = patchesIn(scene('10 . 9 . 8 . . . 7'));
    expect(patches.map(({ members }) => members.size).sort((a, b) => a - b)).toEqual([1, 3]);
  });

  test('does not guess between robots that look alike', () => {
    const patches = patchesIn(scene('10 . 10 . . . . 10 . 10'));
    expect(patches.map(({ members }) => members.size)).toEqual([1, 1, 1, 1]);
  });

  test('puts every robot in its true place on every turn of a match', () => {
    const referee = clash.createReferee({ rules: clash.rules, seed: 3n });
    const bots = [maker('tactician')(), maker('author')()];
    while (!referee.over) {
      const [ids] = referee.begin();
      const units = new Map(referee.board().units.map((unit) => [unit.id, unit]));
      const patches = stitch(torus, squaresOf(referee.view(0)));
      for (const { members } of patches) {
        const origins = [...members].map(([robot, cell]) => {
          const { x, y } = units.get(ids[robot]);
          return torus.cell(x - torus.x(cell), y - torus.y(cell));
        });
        expect(new Set(origins).size).toBe(1);
      }
      expect(new Set(patches.flatMap(({ members }) => [...members.keys()])).size).toBe(ids.length);
      referee.resolve(bots.map((decide, player) => decide(referee.view(player))));
    }
  });
});

describe('learning', () => {
  test.each([HOLD, ATTACK + LEFT, MOVE + UP, MOVE + RIGHT, MOVE + DOWN, EXPLODE])(
    'inference finds that the enemy took action %i',
    (action) => {
      const referee = scene('7 . . .\n. . . .\n. 10 -8 .\n. . . .\n6 . . .');
      const [patch] = patchesIn(referee);
      const forecast = new Forecast(patch, new EnemyModel(), new Values(1));
      const { plan, fighters } = new Search(forecast, new Random(0n));
      const lines = [];
      for (const fighter of fighters) {
        plan.remove(fighter.order);
        const isBeside = (order) => order.target === forecast.enemies[0].cell;
        plan.add((fighter.order = fighter.choices.find(isBeside) ?? fighter.order));
        lines[fighter.robot] = COMMANDS[fighter.order.action];
      }
      referee.resolve([lines, [COMMANDS[action]]]);
      referee.begin();
      const orders = fighters.map(({ order }) => order);
      const after = trackPatch(plan, orders, squaresOf(referee.view(0)));

      const likelihoods = new Inference(plan, after).likelihoods(forecast.enemies[0]);
      expect(likelihoods.indexOf(Math.max(...likelihoods))).toBe(action);
    },
  );

  test('the model comes to expect a habit that it thought unlikely', () => {
    const [patch] = patchesIn(scene('10 -10'));
    const model = new EnemyModel();
    const predict = () => model.predict(patch, 1);
    const fled = COMMANDS.map((_, action) => Number(action === MOVE + DOWN));
    expect(predict().odds[MOVE + DOWN]).toBeLessThan(0.2);
    for (let turn = 0; turn < 20; turn++) model.learn(predict(), fled);
    expect(predict().odds[MOVE + DOWN]).toBeGreaterThan(0.8);
  });
});

describe('planning', () => {
  const HEMMED_IN = '. -10 .\n-10 2 -10\n. 10 .';
  const plan = (drawing) => commandsIn(drawing, maker('boss')());

  test('two robots finish a cornered enemy together', () => {
    expect(plan('. -10 .\n10 -4 10\n. -10 .')).toEqual(['ATTACK RIGHT', 'ATTACK LEFT']);
  });

  test('a dying robot steps out of reach', () => {
    expect(plan('. -10 .\n-10 2 -10')).toEqual(['MOVE DOWN']);
  });

  test('a dying robot explodes among frail enemies', () => {
    expect(plan('-2 . -2\n. 1 .\n-2 . -2')).toEqual(['SELFDESTRUCTION']);
  });

  test('a friend makes way for a robot that has to flee', () => {
    const [dying, friend] = plan(HEMMED_IN);
    expect(dying).toBe('MOVE DOWN');
    expect(friend).toMatch(/^MOVE (LEFT|RIGHT|DOWN)$/);
  });

  test('without nodes to search, that teamwork is not found', () => {
    expect(commandsIn(HEMMED_IN, maker('boss:nodes=0')())).not.toEqual(plan(HEMMED_IN));
  });
});
