import { moveTo } from '../bots/line.ts';
import { type Dungeon, NOTHING, type State } from '../dungeon.ts';
import type { HeroOrder } from '../orders.ts';
import { inRange, type RogueRules } from '../rules.ts';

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
