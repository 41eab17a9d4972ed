import type { Strategy } from '../../../../game/game.ts';
import { Random } from '../../../../game/random.ts';
import { COMMANDS } from '../../commands.ts';
import { CLASH_RULES } from '../../rules.ts';
import { Torus } from '../../torus.ts';
import { type ClashView, type Square, squaresOf } from '../../view.ts';
import { EnemyModel } from './enemy-model.ts';
import { Forecast } from './forecast.ts';
import { trackPatch, Inference } from './inference.ts';
import { Search } from './search.ts';
import { stitch } from './patch.ts';
import { Values } from './weights.ts';

/** A smaller team spends only its share of the nodes, which keeps a new process quick while it warms up. */
const FULL_TEAM = 40;

function learnFrom({ plan, fighters }: Search, squares: readonly Square[], model: EnemyModel): void {
  const after = trackPatch(
    plan,
    fighters.map(({ order }) => order),
    squares,
  );
  const inference = new Inference(plan, after);
  for (const enemy of plan.forecast.enemies) {
    if (after.known[enemy.cell]) model.learn(enemy, inference.likelihoods(enemy));
  }
}

/** Each turn: learn from the last one, piece the board together, predict the enemy, and search for orders. */
export function boss(nodes: number): Strategy<ClashView> {
  const torus = Torus.of(CLASH_RULES.width, CLASH_RULES.height);
  const random = new Random(0n);
  const model = new EnemyModel();
  let searches: Search[] = [];
  let turn = 0;

  return (view) => {
    const squares = squaresOf(view);
    for (const search of searches) learnFrom(search, squares, model);
    const values = new Values(++turn);
    searches = stitch(torus, squares).map((patch) => new Search(new Forecast(patch, model, values), random));
    const lines = Array<string>(squares.length);
    for (const search of searches) {
      search.run((nodes * search.fighters.length) / Math.max(squares.length, FULL_TEAM));
      for (const { robot, order } of search.fighters) lines[robot] = COMMANDS[order.action]!;
    }
    return lines;
  };
}
