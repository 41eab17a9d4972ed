import { finalScore, type Line, moveTo } from '../bots/line.ts';
import { type Dungeon, NOTHING, type State } from '../dungeon.ts';
import type { HeroOrder } from '../orders.ts';
import { inRange, type RogueRules } from '../rules.ts';
import { GRAIN, Heuristic, Prizes, type Progress, type Weights } from './heuristic.ts';

/** Every order that can be worth a turn: the steps, and the attacks that no cheaper one matches. */
export class Choices {
  private readonly byCell: (HeroOrder[] | undefined)[];
  private readonly cheapestFirst: [id: number, stats: RogueRules['attacks'][number]][];
  private readonly targets: number[][];

  constructor(private readonly dungeon: Dungeon) {
    const reach = Math.max(...dungeon.rules.attacks.map(({ range }) => range));
    this.byCell = Array.from({ length: dungeon.maze.size });
    this.cheapestFirst = [...dungeon.rules.attacks.entries()].sort(
      ([, a], [, b]) => a.cost - b.cost || b.damage - a.damage,
    );
    this.targets = dungeon.monstersNear(() => reach);
  }

  from(cell: number): readonly HeroOrder[] {
    return (this.byCell[cell] ??= this.list(cell));
  }

  /** A step onto a monster is left out, since it is the same as attack 0. */
  isOpen(state: State, order: HeroOrder): boolean {
    const { dungeon } = this;
    const isMonster = dungeon.monsterAt(state, dungeon.maze.cell(order)) !== NOTHING;
    return order.attack === null
      ? !isMonster
      : isMonster && dungeon.rules.attacks[order.attack]!.cost <= state.mp;
  }

  private list(cell: number): HeroOrder[] {
    const { maze, rules, entities } = this.dungeon;
    const orders = maze.neighbours[cell]!.map((next) => moveTo(this.dungeon, next));
    for (const index of this.targets[cell]!) {
      const { x, y } = entities[index]!;
      let strongest = 0;
      for (const [attack, { range, damage }] of this.cheapestFirst) {
        if (damage <= strongest || !inRange(maze.point(cell), { x, y }, range, rules)) continue;
        strongest = damage;
        orders.push({ attack, x, y });
      }
    }
    return orders;
  }
}

interface Node extends Line, Progress {
  /** Of `state.left`. */
  hash: number;
  rank: number;
}

const LARGEST_TABLE = 1 << 22;

function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x45d9f3b);
  value = Math.imul(value ^ (value >>> 16), 0x45d9f3b);
  return value ^ (value >>> 16);
}

/** Favours the best node on each cell, so that the beam does not crowd into one promising dead end. */
function spread(nodes: Node[], cellCount: number, bonus: number): void {
  const leaders = new Int32Array(cellCount).fill(NOTHING);
  for (let index = 0; index < nodes.length; index++) {
    const { state, rank } = nodes[index]!;
    const leader = leaders[state.cell]!;
    if (leader === NOTHING || rank > nodes[leader]!.rank) leaders[state.cell] = index;
  }
  for (let index = 0; index < nodes.length; index++) {
    if (leaders[nodes[index]!.state.cell] === index) nodes[index]!.rank += bonus;
  }
}

/** The best nodes, in the order that they had. */
function narrow(nodes: Node[], width: number): Node[] {
  if (nodes.length <= width) return nodes;
  const ranks = new Int32Array(nodes.length);
  for (let index = 0; index < nodes.length; index++) ranks[index] = nodes[index]!.rank;
  const worst = ranks.sort()[nodes.length - width]!;
  let ties = ranks.lastIndexOf(worst) + 1 - (nodes.length - width);
  return nodes.filter(({ rank }) => rank > worst || (rank === worst && ties-- > 0));
}

/** Plays many games side by side, turn by turn, and keeps the most promising. */
export class BeamSearch {
  /** Turns simulated so far. */
  nodes = 0;
  private record: number;
  private readonly choices: Choices;
  private readonly prizes: Prizes;
  /** Pairs of a position's hash and the most HP that a line has had in it. A clash only forgets a position. */
  private seen = new Int32Array(0);

  constructor(
    private readonly dungeon: Dungeon,
    /** Only a better line takes its place. */
    public best: Line,
  ) {
    this.record = finalScore(best);
    this.choices = new Choices(dungeon);
    this.prizes = new Prizes(dungeon);
  }

  /** One search from the start. Past `allowance` nodes it narrows to a single line, to finish what it can. */
  run(weights: Weights, width: number, allowance: number): void {
    const { dungeon, choices, prizes } = this;
    const heuristic = new Heuristic(dungeon, prizes, weights);
    const limit = this.nodes + allowance;
    this.seen = new Int32Array(2 * Math.min(LARGEST_TABLE, 2 ** Math.ceil(Math.log2(allowance + 1))));
    const state = dungeon.start;
    let beam: Node[] = [
      {
        state,
        before: undefined,
        order: undefined,
        hash: 0,
        set: prizes.all,
        credit: 0,
        foe: NOTHING,
        rank: 0,
      },
    ];
    while (beam.length > 0) {
      const next: Node[] = [];
      for (const node of beam) {
        // A wounded monster hits as hard as a healthy one, so it pays to finish one before starting on another.
        const isFighting = node.foe !== NOTHING && node.state.left[node.foe]! > 0;
        for (const choice of choices.from(node.state.cell)) {
          if (
            isFighting &&
            choice.attack !== null &&
            dungeon.entityAt[dungeon.maze.cell(choice)] !== node.foe
          )
            continue;
          const child = choices.isOpen(node.state, choice) && this.child(node, choice, heuristic);
          if (child) next.push(child);
        }
      }
      spread(next, dungeon.maze.size, weights.diversity * GRAIN);
      beam = narrow(next, this.nodes < limit ? width : 1);
    }
  }

  /** There is none if the game ends, cannot beat the best, or has been here before with as much HP. */
  private child(before: Node, order: HeroOrder, heuristic: Heuristic): Node | undefined {
    this.nodes++;
    const state = this.dungeon.play(before.state, order);
    if (state.outcome) {
      if (state.outcome === 'escaped' && state.score > this.record) this.keep({ state, before, order });
      return undefined;
    }
    let { hash, set, credit, foe } = before;
    if (state.left !== before.state.left) {
      const entity = this.dungeon.entityAt[this.dungeon.maze.cell(order)]!;
      const was = before.state.left[entity]!;
      const now = state.left[entity]!;
      hash ^= mix(mix(entity + 1) + was) ^ mix(mix(entity + 1) + now);
      set &= ~this.prizes.bits[entity]!;
      credit += heuristic.credit(entity, was - now);
      if (order.attack !== null) foe = entity;
    }
    if (state.score + this.prizes.ceiling(state.cell, set) <= this.record) return undefined;
    if (!this.isNew(state, hash)) return undefined;
    const node = { state, before, order, hash, set, credit, foe, rank: 0 };
    node.rank = heuristic.rank(state, node);
    return node;
  }

  private keep(line: Line): void {
    this.best = line;
    this.record = line.state.score;
  }

  private isNew({ cell, mp, hp }: State, hash: number): boolean {
    const { seen } = this;
    const key = mix(hash + (mp << 14) + cell + 1);
    const slot = (key << 1) & (seen.length - 1);
    if (seen[slot] === key && seen[slot + 1]! >= hp) return false;
    seen[slot] = key;
    seen[slot + 1] = hp;
    return true;
  }
}
