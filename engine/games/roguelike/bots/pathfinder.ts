import { bestOf } from '../../../lists.ts';
import { isMonster, potionOf, TYPES } from '../board.ts';
import type { Dungeon, State } from '../dungeon.ts';
import type { HeroOrder } from '../orders.ts';
import { inRange } from '../rules.ts';
import { cellsOf, extend, finalScore, type Line, moveTo, turnsOf } from './line.ts';

/** How a route treats a monster: walk into it, walk past it, keep out of its range, or shoot it from a safe cell. */
const STANCES = ['ignore', 'pass', 'shun', 'shoot'] as const;

type Stance = (typeof STANCES)[number];

/** What a route would rather walk around than enter, in steps. An exit on the way would end the game. */
const DETOUR = { monster: 60, threat: 15, exit: 1000 };

/** The ways that follow from a stance towards each monster. */
class Ways {
  private readonly tolls: Float64Array;
  /** By goal. */
  private readonly costs: Float64Array[] = [];

  constructor(
    private readonly dungeon: Dungeon,
    /** By index into the dungeon's entities. */
    readonly stances: readonly Stance[],
  ) {
    const { maze, entities } = dungeon;
    this.tolls = new Float64Array(maze.size).fill(1);
    for (let cell = 0; cell < maze.size; cell++) {
      for (const index of dungeon.threats[cell]!)
        if (stances[index] === 'shun') this.tolls[cell]! += DETOUR.threat;
    }
    entities.forEach((entity, index) => {
      const isAvoided = isMonster(entity.type) && (stances[index] === 'pass' || stances[index] === 'shun');
      if (isAvoided) this.tolls[maze.cell(entity)]! += DETOUR.monster;
      if (entity.type === TYPES.exit) this.tolls[maze.cell(entity)] = DETOUR.exit;
    });
  }

  nextOrder(state: State, goal: number): HeroOrder {
    const { dungeon, tolls } = this;
    const costs = (this.costs[goal] ??= dungeon.maze.costsTo([goal], tolls));
    const next = dungeon.maze.neighbours[state.cell]!.find(
      (cell) => costs[cell]! + tolls[cell]! === costs[state.cell],
    )!;
    return (dungeon.threats[next]!.length > 0 && this.shot(state, next)) || moveTo(dungeon, next);
  }

  /** The cheapest attack, from the last safe cell, on a monster that is to be shot. */
  private shot(state: State, next: number): HeroOrder | undefined {
    const { dungeon } = this;
    const { rules, entities, maze } = dungeon;
    const target = dungeon.threats[next]!.find(
      (index) => state.left[index] && this.stances[index] === 'shoot',
    );
    if (target === undefined || dungeon.threats[state.cell]!.some((index) => state.left[index]))
      return undefined;
    const { x, y } = entities[target]!;
    const attack = rules.attacks.findIndex(
      ({ range, cost }) => cost <= state.mp && inRange(maze.point(state.cell), { x, y }, range, rules),
    );
    return attack < 0 ? undefined : { attack, x, y };
  }
}

/** How many routes it tries, unless it is short of time. */
export const ROUTES = 200;

interface Route {
  ways: Ways;
  /** The cells of the potions to fetch, and then the exit. */
  stops: number[];
  line: Line;
  value: number;
}

/** Simulates a route. One that fails is worth more the closer to its exit it gets. */
function follow(dungeon: Dungeon, ways: Ways, stops: number[]): Route {
  let line: Line = { state: dungeon.start };
  for (const stop of stops) {
    while (!line.state.outcome && line.state.cell !== stop)
      line = extend(dungeon, line, ways.nextOrder(line.state, stop));
  }
  const { hp, cell, turn } = line.state;
  const shortfall = dungeon.maze.stepsTo(stops.at(-1)!)[cell]! - turn / 1000;
  return { ways, stops, line, value: finalScore(line) > 0 ? finalScore(line) + hp / 1e6 : -1 - shortfall };
}

/** Routes that treat one of the monsters that they meet in another way. */
function otherStances(dungeon: Dungeon, { ways, stops, line }: Route): (() => Route)[] {
  const met = new Set(turnsOf(line).flatMap(({ state }) => dungeon.threats[state.cell]!));
  return [...met].flatMap((index) =>
    STANCES.filter((stance) => stance !== ways.stances[index]).map(
      (stance) => () => follow(dungeon, new Ways(dungeon, ways.stances.with(index, stance)), stops),
    ),
  );
}

/** Routes with one more potion, fetched where that is the shortest detour: for survival first, and then for score. */
function detours(dungeon: Dungeon, { ways, stops, line }: Route): (() => Route)[] {
  const { maze, entities, start } = dungeon;
  const survives = finalScore(line) > 0;
  return entities.flatMap((potion, index) => {
    const cell = maze.cell(potion);
    if (!potionOf(potion.type) || !line.state.left[index] || (potion.type === TYPES.score) !== survives)
      return [];
    const steps = maze.stepsTo(cell);
    if (steps[start.cell] === Infinity || stops.includes(cell)) return [];
    const place = bestOf([...stops.keys()], (at) => {
      const [from, to] = [stops[at - 1] ?? start.cell, stops[at]!];
      return maze.stepsTo(to)[from]! - steps[from]! - steps[to]!;
    })!;
    return () => follow(dungeon, ways, stops.toSpliced(place, 0, cell));
  });
}

/** The best game that it finds in about this many routes. There is none when no exit can be reached. */
export function findRoute(dungeon: Dungeon, effort = ROUTES): Line | undefined {
  const { maze, entities, start } = dungeon;
  const exits = cellsOf(dungeon, TYPES.exit).filter((exit) => maze.stepsTo(start.cell)[exit]! < Infinity);
  const uniform = STANCES.map(
    (stance) =>
      new Ways(
        dungeon,
        entities.map(() => stance),
      ),
  );
  const valueOf = ({ value }: Route): number => value;
  const routes = exits.slice(0, Math.ceil(effort / 10)).map((exit) => {
    let allowance = effort / exits.length;
    const attempt = (routes: (() => Route)[]): Route[] =>
      routes.flatMap((route) => (allowance-- > 0 ? route() : []));
    const improve = (route: Route, changes: (typeof detours)[]): Route => {
      for (const change of changes) {
        const better = bestOf(attempt(change(dungeon, route)), valueOf);
        if (better && better.value > route.value) return improve(better, changes);
      }
      return route;
    };
    const plain = uniform.map((ways) => improve(follow(dungeon, ways, [exit]), [detours]));
    return improve(bestOf(plain, valueOf)!, [detours, otherStances]);
  });
  return bestOf(routes, valueOf)?.line;
}
