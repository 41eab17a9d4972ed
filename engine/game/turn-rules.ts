import { sameValue } from '../../formats/canonical-json.ts';
import { InputError } from '../../formats/errors.ts';
import { fits } from '../../formats/replay/columns.ts';
import type { Board, GameEvent, Rules } from '../../formats/replay/model.ts';
import type { Game, Playback, PlayerOrder, Referee, Setup } from './game.ts';
import { Random, randomForTurn } from './random.ts';
import { ownOrderId } from './units.ts';

/** What the rules know of a turn besides its board. */
export interface TurnContext {
  /** Counts from 1. */
  readonly turn: number;
  /** How many play this match. */
  readonly players: number;
  /** It follows from the seed and the turn. Each call gets the same draws, so `view` can show what `playTurn` will roll. */
  readonly random: Random;
}

/** The short way to write a referee, for a game whose whole state is its board. */
export interface TurnRules<R extends Rules, B extends Board, E extends GameEvent, View> {
  /** The player or players who are asked on this turn. By default, all are. */
  toMove?(board: B, rules: R, context: TurnContext): number | readonly number[];
  /** All that the protocol shows the player. */
  view(board: B, player: number, rules: R, context: TurnContext): View;
  /** Throws an `InputError` if the command is illegal on this board, which disqualifies the player. */
  checkCommand?(board: B, order: PlayerOrder, rules: R, context: TurnContext): void;
  /** With `playsOn`: takes a player who was just disqualified out of the game, before the turn is played. */
  dropOut?(board: B, player: number, emit: (event: E) => void, rules: R): void;
  /** Changes the board only through `emit`, which applies each event at once. */
  playTurn(
    board: B,
    orders: readonly PlayerOrder[],
    emit: (event: E) => void,
    rules: R,
    context: TurnContext,
  ): void;
  /** Whether the match ends before its last turn. */
  isOver(board: B, rules: R): boolean;
}

export type WithTurnRules<R extends Rules, B extends Board, E extends GameEvent, View> = Omit<
  Game<R, B, E, View>,
  'createReferee'
> &
  TurnRules<R, B, E, View>;

/** The event as a replay will hold it: with the fields that the game declares, and no others. */
function checkEvent<E extends GameEvent>(game: Pick<Playback, 'events' | 'phases'>, event: E): E {
  const refuse = (cause: string): never => {
    throw new InputError(`playTurn emitted ${JSON.stringify(event)}, but ${cause}.`);
  };
  if (!Object.hasOwn(game.events, event.type)) refuse("that type is not among the game's events");
  if (typeof event.phase !== 'number' || !game.phases[event.phase])
    refuse('its phase must be an index into phases');
  const kept: GameEvent = { type: event.type, phase: event.phase };
  for (const [field, kind] of Object.entries(game.events[event.type]!)) {
    if (!fits(kind, event[field])) refuse(`its ${field} must be of the kind ${JSON.stringify(kind)}`);
    kept[field] = event[field]!;
  }
  return kept as E;
}

export function createTurnReferee<R extends Rules, B extends Board, E extends GameEvent, View>(
  game: WithTurnRules<R, B, E, View>,
  { rules, seed, from, players = game.players }: Setup<R, B>,
): Referee<B, E, View> {
  const board = from?.board ?? game.firstBoard(rules, seed, players);
  let turn = from?.position ?? 0;
  let teams: number[][] = [];
  let movers: readonly number[] | undefined;

  const context = (): TurnContext => {
    let random: Random | undefined;
    return {
      turn,
      players,
      get random() {
        return (random ??= randomForTurn(seed, this.turn));
      },
    };
  };
  const change = (events: E[] | undefined, play: (emit: (event: E) => void) => void): void => {
    if (!events) return play((event) => game.apply(board, event, rules));
    // What a replay will make of these events, which shows any change that none of them tells.
    const replayed = structuredClone(board);
    play((event) => {
      const kept = checkEvent(game, event);
      game.apply(board, event, rules);
      game.apply(replayed, kept, rules);
      events.push(kept);
    });
    if (!sameValue(board, replayed))
      throw new InputError(
        'playTurn changed the board without an event. Change it only in apply, through emit, and declare each field that apply reads.',
      );
  };

  return {
    get over() {
      return game.isOver(board, rules);
    },
    board: () => structuredClone(board),
    begin() {
      turn++;
      movers = game.toMove && [game.toMove(board, rules, context())].flat();
      if (movers?.some((player) => !Number.isInteger(player) || player < 0 || player >= players))
        throw new InputError(
          `toMove gave ${movers.join(', ')} on turn ${turn}, but players go from 0 to ${players - 1}.`,
        );
      teams = Array.from({ length: players }, () => []);
      for (const { id, player } of board.units) teams[player ?? -1]?.push(id);
      return teams;
    },
    isToMove: (player) => movers?.includes(player) ?? true,
    view: (player) => game.view(board, player, rules, context()),
    checkCommand: (order) => game.checkCommand?.(board, order, rules, context()),
    dropOut: (player, events) => change(events, (emit) => game.dropOut?.(board, player, emit, rules)),
    resolve(commands, events) {
      const unitOf = (player: number, place: number): number =>
        game.protocol.linePer === 'player' ? ownOrderId(player) : teams[player]![place]!;
      const orders = commands.flatMap((own, player) =>
        own.map((command, place) => ({ player, unit: unitOf(player, place), command })),
      );
      change(events, (emit) => game.playTurn(board, orders, emit, rules, context()));
    },
  };
}
