import { sameValue } from '../formats/canonical-json.ts';
import { InputError } from '../formats/errors.ts';
import { fits } from '../formats/replay/columns.ts';
import type { Board, GameEvent, Order, Rules } from '../formats/replay/model.ts';
import type { Game, Playback, Referee, Setup } from './game.ts';

/** The short way to write a referee, for a game whose whole state is its board. */
export interface TurnRules<R extends Rules, B extends Board, E extends GameEvent, View> {
  /** All that the protocol shows the player. */
  view(board: B, player: number, rules: R): View;
  /** Changes the board only through `emit`, which applies each event at once. */
  playTurn(board: B, orders: readonly Order[], emit: (event: E) => void, rules: R): void;
  /** Whether the match ends before its last turn. */
  isOver(board: B, rules: R): boolean;
}

export type WithTurnRules<R extends Rules, B extends Board, E extends GameEvent, View> = Omit<
  Game<R, B, E, View>,
  'createReferee'
> &
  TurnRules<R, B, E, View>;

function checkEvent(game: Pick<Playback, 'events' | 'phases'>, event: GameEvent): void {
  const refuse = (cause: string): never => {
    throw new InputError(`playTurn emitted ${JSON.stringify(event)}, but ${cause}.`);
  };
  if (!Object.hasOwn(game.events, event.type)) refuse("that type is not among the game's events");
  if (typeof event.phase !== 'number' || !game.phases[event.phase])
    refuse('its phase must be an index into phases');
  for (const [field, kind] of Object.entries(game.events[event.type]!)) {
    if (!fits(kind, event[field])) refuse(`its ${field} must be of the kind ${JSON.stringify(kind)}`);
  }
}

export function refereeOf<R extends Rules, B extends Board, E extends GameEvent, View>(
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
      if (!events) return game.playTurn(board, orders, (event) => game.apply(board, event, rules), rules);
      // What a replay will make of this turn, which shows any change that no event tells.
      const replayed = structuredClone(board);
      const emit = (event: E): void => {
        checkEvent(game, event);
        for (const copy of [board, replayed]) game.apply(copy, event, rules);
        events.push(event);
      };
      game.playTurn(board, orders, emit, rules);
      if (!sameValue(board, replayed)) {
        throw new InputError(
          'playTurn changed the board without an event. Change it only in apply, through emit.',
        );
      }
    },
  };
}
