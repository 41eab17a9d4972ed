import type { Referee } from '../../game/game.ts';
import { heroOf, potionOf, type RogueBoard } from './board.ts';
import { Dungeon, type State } from './dungeon.ts';
import type { RogueEvent } from './events.ts';
import { orderOf } from './orders.ts';
import type { RogueView } from './protocol.ts';
import type { RogueRules } from './rules.ts';

export class RogueReferee implements Referee<RogueBoard, RogueEvent, RogueView> {
  private readonly dungeon: Dungeon;
  private state: State;

  constructor(board: RogueBoard, rules: RogueRules, position: number) {
    this.dungeon = new Dungeon(board, rules, position);
    this.state = this.dungeon.start;
  }

  get over(): boolean {
    return this.state.outcome !== null;
  }

  board(): RogueBoard {
    return this.dungeon.board(this.state);
  }

  begin(): number[][] {
    return [[this.dungeon.heroId]];
  }

  view(): RogueView {
    const { rules, start } = this.dungeon;
    const board = this.board();
    const { x, y, hp } = heroOf(board);
    return {
      maze: board.maze,
      startScore: start.score,
      hero: { x, y, hp, mp: board.mp },
      damages: rules.attacks.map(({ damage }) => damage + board.bonus),
      entities: board.units.slice(0, -1).map(({ id, type, x, y, hp }) => {
        const potion = potionOf(type);
        return { id, type, x, y, value: potion ? rules.potions[potion] : hp };
      }),
    };
  }

  resolve(commands: readonly (readonly string[])[], events?: RogueEvent[]): void {
    this.state = this.dungeon.play(this.state, orderOf(commands[0]![0] ?? ''), events);
  }
}
