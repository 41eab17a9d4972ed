import { type Dungeon, NOTHING, type State } from '../dungeon.ts';
import type { HeroOrder } from '../orders.ts';
import { inRange } from '../rules.ts';

export interface Choice extends HeroOrder {
  /** The entity that is attacked or stepped on, or `NOTHING`. */
  entity: number;
}

/** Every order that can be worth a turn: the steps, and the attacks that no cheaper one matches. */
export class Choices {
  private readonly byCell: (Choice[] | undefined)[];

  constructor(private readonly dungeon: Dungeon) {
    this.byCell = Array.from({ length: dungeon.maze.size });
  }

  from(cell: number): readonly Choice[] {
    return (this.byCell[cell] ??= this.list(cell));
  }

  /** A step onto a monster is left out, since it is the same as attack 0. */
  isOpen(state: State, { attack, entity, x, y }: Choice): boolean {
    const { dungeon } = this;
    if (attack === null)
      return entity === NOTHING || dungeon.monsterAt(state, y * dungeon.maze.width + x) === NOTHING;
    return state.left[entity]! > 0 && dungeon.rules.attacks[attack]!.cost <= state.mp;
  }

  private list(cell: number): Choice[] {
    const { maze, rules, entities, entityAt } = this.dungeon;
    const choice = (attack: number | null, target: number): Choice => {
      const { x, y } = maze.point(target);
      return { attack, x, y, entity: entityAt[target]! };
    };
    const reach = Math.max(...rules.attacks.map(({ range }) => range));
    const attacks = this.dungeon
      .monstersNear(cell, () => reach)
      .flatMap((index) => {
        const monster = entities[index]!;
        const usable = [...rules.attacks.entries()]
          .filter(([, { range }]) => inRange(maze.point(cell), monster, range, rules))
          .sort(([, a], [, b]) => a.cost - b.cost || b.damage - a.damage);
        return usable
          .filter(([, { damage }], rank) =>
            usable.slice(0, rank).every(([, cheaper]) => cheaper.damage < damage),
          )
          .map(([attack]) => choice(attack, maze.cell(monster)));
      });
    return [...maze.neighbours[cell]!.map((next) => choice(null, next)), ...attacks];
  }
}
