import {
  heroOf,
  isMonster,
  type Outcome,
  type Point,
  potionOf,
  type RogueBoard,
  type RogueUnit,
  TYPES,
} from './board.ts';
import { Phase, type Refusal, type RogueEvent } from './events.ts';
import { DIRECTIONS, Maze } from './maze.ts';
import type { HeroOrder } from './orders.ts';
import { inRange, type RogueRules } from './rules.ts';

/** All that changes in a game. A turn makes a new one, so a search can keep as many as it likes. */
export interface State {
  turn: number;
  cell: number;
  hp: number;
  mp: number;
  score: number;
  bonus: number;
  /** By index into the dungeon's entities: a monster's HP, 1 for a potion or exit, and 0 once it is gone. */
  left: readonly number[];
  outcome: Outcome | null;
}

export const NOTHING = -1;

/** Several times faster than `with`, and a search does this all the time. */
function changed(values: readonly number[], index: number, value: number): number[] {
  const copy = values.slice();
  copy[index] = value;
  return copy;
}

/** The rules on one map, for the referee and for searching bots alike. */
export class Dungeon {
  readonly maze: Maze;
  readonly entities: readonly RogueUnit[];
  readonly start: State;
  /** For each cell, an index into `entities`, or `NOTHING`. */
  readonly entityAt: Int16Array;
  /** For each cell, the monsters, living or dead, that have it in range. */
  readonly threats: readonly (readonly number[])[];
  readonly heroId: number;
  private readonly points: Point[];

  constructor(
    board: RogueBoard,
    readonly rules: RogueRules,
    turn = 0,
  ) {
    const { mp, score, bonus, outcome } = board;
    const hero = heroOf(board);
    const maze = (this.maze = new Maze(board.maze));
    this.heroId = hero.id;
    this.entities = board.units.slice(0, -1);
    this.points = Array.from({ length: maze.size }, (_, cell) => maze.point(cell));
    this.threats = this.monstersNear((type) => rules.monsters[type]!.range);
    this.entityAt = new Int16Array(maze.size).fill(NOTHING);
    this.entities.forEach((entity, index) => (this.entityAt[maze.cell(entity)] = index));
    const left = this.entities.map(({ type, hp }) => (isMonster(type) ? hp : 1));
    this.start = { turn, cell: maze.cell(hero), hp: hero.hp, mp, score, bonus, left, outcome };
  }

  board({ cell, hp, mp, score, bonus, left, outcome }: State): RogueBoard {
    const { width, rows } = this.maze;
    const units = this.entities.flatMap((entity, index) =>
      left[index] ? [{ ...entity, hp: isMonster(entity.type) ? left[index] : 0 }] : [],
    );
    units.push({ id: this.heroId, player: 0, ...this.maze.point(cell), hp, type: TYPES.hero });
    return { width, height: rows.length, maze: [...rows], units, mp, score, bonus, outcome };
  }

  /** For each cell, the monsters, living or dead, that are within a range of it. */
  monstersNear(rangeOf: (type: number) => number): number[][] {
    const { points, maze } = this;
    const near = points.map((): number[] => []);
    this.entities.forEach(({ type, x, y }, index) => {
      if (!isMonster(type)) return;
      const [monster, range] = [{ x, y }, rangeOf(type)];
      const end = Math.min(maze.size, (y + Math.floor(range) + 1) * maze.width);
      for (let cell = Math.max(0, y - Math.floor(range)) * maze.width; cell < end; cell++) {
        if (inRange(points[cell]!, monster, range, this.rules)) near[cell]!.push(index);
      }
    });
    return near;
  }

  /** The living monster on a cell, or `NOTHING`. */
  monsterAt(state: State, cell: number): number {
    const index = this.entityAt[cell]!;
    return index !== NOTHING && state.left[index]! > 0 && isMonster(this.entities[index]!.type)
      ? index
      : NOTHING;
  }

  /** One turn of an order. */
  play(before: State, order: HeroOrder, events?: RogueEvent[]): State {
    const { turn, cell, hp, mp, score, bonus, left } = before;
    const state: State = { turn: turn + 1, cell, hp, mp, score, bonus, left, outcome: null };
    const reason = this.act(state, order, events);
    if (reason) events?.push({ type: 'refusal', phase: Phase.hero, unit: this.heroId, reason });
    this.sufferHits(state, events);
    state.outcome = state.hp === 0 ? 'died' : this.finishTurn(state, events);
    if (state.outcome) {
      events?.push({ type: 'end', phase: Phase.pickup, unit: this.heroId, outcome: state.outcome });
    }
    return state;
  }

  private act(state: State, order: HeroOrder, events?: RogueEvent[]): Refusal | undefined {
    const { maze, heroId: unit } = this;
    if (!maze.contains(order)) return 'off-map';
    const goal = maze.cell(order);
    if (order.attack !== null) return this.attack(state, order.attack, goal, 'ordered', events);
    if (!maze.isFloor(goal)) return 'wall';
    const next = maze.nextCell(state.cell, goal);
    if (next === undefined) return 'no-way';
    if (this.monsterAt(state, next) !== NOTHING) return this.attack(state, 0, next, 'blocked', events);
    if (events) {
      const direction = DIRECTIONS[[-maze.width, 1, maze.width, -1].indexOf(next - state.cell)];
      const phase = Phase.hero;
      events.push(direction ? { type: 'step', phase, unit, direction } : { type: 'wait', phase, unit });
    }
    state.cell = next;
    return undefined;
  }

  private attack(
    state: State,
    attack: number,
    cell: number,
    cause: 'ordered' | 'blocked',
    events?: RogueEvent[],
  ): Refusal | undefined {
    const stats = this.rules.attacks[attack];
    if (!stats) return 'no-such-attack';
    const index = this.monsterAt(state, cell);
    if (index === NOTHING) return 'no-monster';
    if (!inRange(this.points[state.cell]!, this.points[cell]!, stats.range, this.rules))
      return 'out-of-range';
    const { cost } = stats;
    if (state.mp < cost) return 'no-mp';
    const damage = stats.damage + state.bonus;
    state.mp -= cost;
    state.left = changed(state.left, index, Math.max(0, state.left[index]! - damage));
    if (events) {
      const parties = { phase: Phase.hero, unit: this.heroId, target: this.entities[index]!.id };
      events.push({ type: 'attack', ...parties, attack, damage, cost, cause });
      if (state.left[index] === 0) events.push({ type: 'kill', ...parties });
    }
    return undefined;
  }

  private sufferHits(state: State, events?: RogueEvent[]): void {
    const threats = this.threats[state.cell]!;
    for (let place = 0; place < threats.length; place++) {
      const index = threats[place]!;
      if (state.left[index] === 0 || state.hp === 0) continue;
      const { id, type } = this.entities[index]!;
      const { damage } = this.rules.monsters[type]!;
      state.hp = Math.max(0, state.hp - damage);
      events?.push({ type: 'hit', phase: Phase.monsters, unit: id, target: this.heroId, damage });
    }
  }

  private finishTurn(state: State, events?: RogueEvent[]): Outcome | null {
    const { turnCost, turns } = this.rules;
    const index = this.entityAt[state.cell]!;
    const here = index !== NOTHING && state.left[index] ? this.entities[index] : undefined;
    const kind = here && potionOf(here.type);
    if (kind) {
      const amount = this.rules.potions[kind];
      if (kind === 'health') state.hp += amount;
      else if (kind === 'magic') state.mp += amount;
      else if (kind === 'damage') state.bonus += amount;
      else state.score += amount;
      state.left = changed(state.left, index, 0);
      events?.push({ type: 'pickup', phase: Phase.pickup, unit: this.heroId, potion: here.id, kind, amount });
    }
    state.score = Math.max(0, state.score - turnCost);
    events?.push({ type: 'toll', phase: Phase.pickup, amount: turnCost });
    if (state.score === 0) return 'out-of-score';
    if (here?.type === TYPES.exit) return 'escaped';
    return state.turn >= turns ? 'out-of-turns' : null;
  }
}
