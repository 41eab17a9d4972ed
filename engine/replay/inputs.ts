import { InputError } from '../../formats/errors.ts';
import type { Header, Replay, Turn } from '../../formats/replay/model.ts';
import type { Game } from '../game.ts';
import type { Prompt } from '../match/seat.ts';
import { boardAt, firstPosition, lastPosition, turnAt } from './boards.ts';

/** Why the input that a replay can give back may not be all that a bot read, or not in its order. */
export function inputCaveats({ position, orderKnown }: Header): string[] {
  return [
    ...(position > 0
      ? [`This clip starts after turn ${position}, so the input of the turns before is missing.`]
      : []),
    ...(orderKnown
      ? []
      : ['The order of the units was not recorded, so the input lists them in an order of ours.']),
  ];
}

export function checkedTurn(replay: Replay, turn: number): Turn {
  const found = turnAt(replay, turn);
  if (found) return found;
  const range =
    replay.turns.length > 0 ? `turns ${firstPosition(replay) + 1} to ${lastPosition(replay)}` : 'no turns';
  throw new InputError(`There is no turn ${turn}: this replay has ${range}.`);
}

export function checkPlayer({ header }: Replay, player: number): void {
  if (header.players[player]) return;
  const players = header.players.map(({ name }, index) => `${index} (${name})`).join(', ');
  throw new InputError(`There is no player ${player}. Choose from ${players}.`);
}

/** What a player was to answer on a turn, from the recorded board and order. */
export function promptAt(game: Game, replay: Replay, turn: number, player: number): Prompt {
  const recorded = checkedTurn(replay, turn);
  const from = { board: boardAt(replay, turn - 1), position: turn - 1 };
  const referee = game.createReferee({ rules: replay.header.rules, seed: 0n, from });
  const units = referee.begin(recorded)[player] ?? [];
  return { turn, units, view: () => referee.view(player) };
}

/** The text that a bot was sent on one turn. It is empty while a plan of its own was running. */
export function inputOn(game: Game, replay: Replay, turn: number, player: number): string {
  if (!checkedTurn(replay, turn).answers[player]?.asked) return '';
  const first = replay.turns.find(({ answers }) => answers[player]?.asked)?.turn === turn;
  return game.protocol.writeInput(promptAt(game, replay, turn, player).view(), first);
}

/** All that a bot had read when it answered a turn. */
export function inputUpTo(game: Game, replay: Replay, turn: number, player: number): string {
  checkPlayer(replay, player);
  checkedTurn(replay, turn);
  return replay.turns
    .filter((earlier) => earlier.turn <= turn)
    .map((earlier) => inputOn(game, replay, earlier.turn, player))
    .join('');
}
