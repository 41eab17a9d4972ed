import type { Referee } from '../../game/game.ts';
import { heroOf, potionOf, type RogueBoard } from './board.ts';
import type { Dungeon } from './dungeon.ts';
import type { RogueEvent } from './events.ts';
import { orderOf } from './orders.ts';
import type { RogueView } from './protocol.ts';

function buildView({ rules, start }: Dungeon, board: RogueBoard): RogueView {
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

export function createRogueReferee(dungeon: Dungeon): Referee<RogueBoard, RogueEvent, RogueView> {
  let state = dungeon.start;
  return {
    get over() {
      return state.outcome !== null;
    },
    board: () => dungeon.board(state),
    begin: () => [[dungeon.heroId]],
    view: () => buildView(dungeon, dungeon.board(state)),
    resolve(commands, events) {
      state = dungeon.play(state, orderOf(commands[0]![0] ?? ''), events);
    },
  };
}
