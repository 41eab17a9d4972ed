import { bestOf } from '../../../lists.ts';
import { finalScore, type Line } from '../bots/line.ts';
import { lookaheadGame, walkerGame } from '../bots/simple.ts';
import { findRoute } from '../bots/pathfinder.ts';
import type { Dungeon } from '../dungeon.ts';
import { BeamSearch } from './beam.ts';
import type { Weights } from './heuristic.ts';

/** Careful ones come early, since any escape lets the later searches drop every line that cannot beat it. */
const WEIGHT_SETS: Weights[] = [
  { hpWorth: 4, dangerShare: 1, fightCredit: 0.2, diversity: 60 },
  { hpWorth: 2, dangerShare: 0.6, fightCredit: 0.3, diversity: 25 },
  { hpWorth: 1, dangerShare: 1, fightCredit: 0.1, diversity: 25 },
  { hpWorth: 0.5, dangerShare: 0.6, fightCredit: 0.2, diversity: 0 },
  { hpWorth: 10, dangerShare: 0.7, fightCredit: 0, diversity: 150 },
  { hpWorth: 3, dangerShare: 0.6, fightCredit: 0.1, diversity: 60 },
  { hpWorth: 1.7, dangerShare: 1, fightCredit: 0.2, diversity: 25 },
];

/** Of a whole game, for one place in the beam: a guess, until a search has measured it. */
const NODES_PER_PLACE = 350;
const FEWEST_NODES_PER_PLACE = 80;

/** The best game that it finds by simulating about this many turns, or `known` if none is better. */
export function solve(dungeon: Dungeon, nodes: number, known: Line = { state: dungeon.start }): Line {
  const search = new BeamSearch(dungeon, known);
  let perPlace = NODES_PER_PLACE;
  WEIGHT_SETS.forEach((weights, index) => {
    const spent = search.nodes;
    const share = Math.max(0, nodes - spent) / (WEIGHT_SETS.length - index);
    const width = Math.ceil((share + 1) / perPlace);
    search.run(weights, width, Math.min(2 * share, Math.max(0, nodes - spent)));
    perPlace = Math.max(FEWEST_NODES_PER_PLACE, (search.nodes - spent) / width);
  });
  return search.best;
}

/** What the best of the simpler bots would do, which the solver then has to beat. */
export function bestSimpleGame(dungeon: Dungeon): Line {
  const games = [findRoute(dungeon) ?? [], walkerGame(dungeon), lookaheadGame(dungeon)].flat();
  return bestOf(games, finalScore)!;
}
