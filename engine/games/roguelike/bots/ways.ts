import { isMonster, TYPES } from '../board.ts';
import type { Dungeon, State } from '../dungeon.ts';
import type { HeroOrder } from '../orders.ts';
import { inRange } from '../rules.ts';
import { moveTo } from './line.ts';

/** How a route treats a monster: walk into it, walk past it, keep out of its range, or shoot it from a safe cell. */
export const STANCES = ['ignore', 'pass', 'shun', 'shoot'] as const;

type Stance = (typeof STANCES)[number];

/** What a route would rather walk around than enter, in steps. An exit on the way would end the game. */
const DETOUR = { monster: 60, threat: 15, exit: 1000 };

/** The ways that follow from a stance towards each monster. */
export class Ways {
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
