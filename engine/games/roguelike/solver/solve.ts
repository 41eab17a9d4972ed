import { bestOf } from '../../../game/best.ts';
import { finalScore, type Line } from '../bots/line.ts';
import { lookaheadGame } from '../bots/lookahead.ts';
import { findRoute } from '../bots/pathfinder.ts';
import { walkerGame } from '../bots/walker.ts';
import type { Dungeon } from '../dungeon.ts';
import { BeamSearch } from './beam.ts';
import type { Temper } from './guide.ts';

/** Careful ones come early, since any escape lets the later searches drop every line that cannot beat it. */
const TEMPERS: Temper[] = [
  { hpWorth: 4, fear: 1, zeal: 0.2, curiosity: 60 },
  { hpWorth: 2, fear: 0.6, zeal: 0.3, curiosity: 25 },
  { hpWorth: 1, fear: 1, zeal: 0.1, curiosity: 25 },
  { hpWorth: 0.5, fear: 0.6, zeal: 0.2, curiosity: 0 },
  { hpWorth: 10, fear: 0.7, zeal: 0, curiosity: 150 },
  { hpWorth: 3, fear: 0.6, zeal: 0.1, curiosity: 60 },
  { hpWorth: 1.7, fear: 1, zeal: 0.2, curiosity: 25 },
];

/** Of a whole game, for one place in the beam: a guess, until a search has measured it. */
const NODES_PER_PLACE = 350;
const FEWEST_NODES_PER_PLACE = 80;

/** The best game that it finds by simulating about this many turns, or `known` if none is better. */
export function solve(dungeon: Dungeon, nodes: number, known: Line = { state: dungeon.start }): Line {
  const search = new BeamSearch(dungeon, known);
  let perPlace = NODES_PER_PLACE;
  TEMPERS.forEach((temper, index) => {
    const spent = search.nodes;
    const share = Math.max(0, nodes - spent) / (TEMPERS.length - index);
    const width = Math.ceil((share + 1) / perPlace);
    search.run(temper, width, Math.min(2 * share, Math.max(0, nodes - spent)));
    perPlace = Math.max(FEWEST_NODES_PER_PLACE, (search.nodes - spent) / width);
  });
  return search.best;
}

/** What the best of the simpler bots would do, which the solver then has to beat. */
export function bestSimpleGame(dungeon: Dungeon): Line {
  const games = [findRoute(dungeon) ?? [], walkerGame(dungeon), lookaheadGame(dungeon)].flat();
  return bestOf(games, finalScore)!;
}
