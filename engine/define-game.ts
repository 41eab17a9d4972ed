import { InputError } from '../formats/errors.ts';
import type { Board, GameEvent, Order, Rules } from '../formats/replay/model.ts';
import { rulesSchema } from '../formats/replay/schema.ts';
import { quote } from '../formats/text.ts';
import { validate } from '../formats/validate.ts';
import type { Game, Referee, Setup } from './game.ts';
import { addGame } from './games.ts';

/** The short way to write a referee, for a game whose whole state is its board. */
export interface TurnRules<R extends Rules, B extends Board, E extends GameEvent, View> {
  /** All that the protocol shows the player. */
  view(board: B, player: number, rules: R): View;
  /** Changes the board only through `emit`, which applies each event at once. */
  playTurn(board: B, orders: readonly Order[], emit: (event: E) => void, rules: R): void;
  /** Whether the match ends before its last turn. */
  isOver(board: B, rules: R): boolean;
}

type WithTurnRules<R extends Rules, B extends Board, E extends GameEvent, View> = Omit<
  Game<R, B, E, View>,
  'createReferee'
> &
  TurnRules<R, B, E, View>;

const REQUIRED =
  'id title revision players rules phases events outcomes protocol bots firstBoard apply stats describe judge';

function refereeOf<R extends Rules, B extends Board, E extends GameEvent, View>(
  game: WithTurnRules<R, B, E, View>,
  { rules, seed, from }: Setup<R, B>,
): Referee<B, E, View> {
  const board = from?.board ?? game.firstBoard(rules, seed);
  let teams: number[][] = [];
  return {
    get over() {
      return game.isOver(board, rules);
    },
    board: () => structuredClone(board),
    begin() {
      teams = Array.from({ length: game.players }, () => []);
      for (const { id, player } of board.units) teams[player ?? -1]?.push(id);
      return teams;
    },
    view: (player) => game.view(board, player, rules),
    resolve(commands, events) {
      const orders = teams.flatMap((team, player) =>
        team.map((unit, place) => ({ unit, command: commands[player]![place]! })),
      );
      const emit = (event: E): void => {
        game.apply(board, event, rules);
        events?.push(event);
      };
      game.playTurn(board, orders, emit, rules);
    },
  };
}

/** Makes a game of your own known to `boardAt`, the viewer and the commands, and returns it. */
export function defineGame<R extends Rules, B extends Board, E extends GameEvent, View>(
  definition: WithTurnRules<R, B, E, View> | Game<R, B, E, View>,
): Game<R, B, E, View> {
  const members =
    `${REQUIRED} ${'createReferee' in definition ? 'createReferee' : 'view playTurn isOver'}`.split(' ');
  const missing = members.filter((member) => Reflect.get(definition, member) === undefined);
  if (missing.length > 0) throw new InputError(`The game lacks ${missing.join(', ')}.`);
  validate(rulesSchema, definition.rules, `the rules of ${quote(definition.id)}`);
  const game: Game<R, B, E, View> =
    'createReferee' in definition
      ? definition
      : { ...definition, createReferee: (setup) => refereeOf(definition, setup) };
  addGame(game);
  return game;
}
