import type { GameEvent, Replay, Unit } from '../../formats/replay/model.ts';
import { playbackOf } from '../games.ts';
import { FAILURE_WORDS, isDisqualification } from '../match/disqualification.ts';
import { applyEvent, boardAt, turnAt } from './boards.ts';

export interface Narration {
  event: GameEvent;
  text: string;
}

export function playerName({ header }: Pick<Replay, 'header'>, player: number): string {
  return header.players[player]?.name ?? `player ${player}`;
}

export function unitName({ header }: Pick<Replay, 'header'>, unit: Unit): string {
  return playbackOf(header.game).nameUnit?.(unit) ?? `unit ${unit.id}`;
}

/** The events of one turn, each in words. */
export function narrate(replay: Replay, turn: number): Narration[] {
  const { header } = replay;
  const game = playbackOf(header.game);
  const board = boardAt(replay, turn - 1);
  const describe = (event: GameEvent): string => {
    if (isDisqualification(event)) {
      return `${playerName(replay, event.player)} is disqualified: it ${FAILURE_WORDS[event.reason]}`;
    }
    return Object.hasOwn(game.events, event.type) ? game.describe(event, board, header.rules) : event.type;
  };
  return (turnAt(replay, turn)?.events ?? []).map((event) => {
    const text = describe(event);
    applyEvent(game, header, board, event);
    return { event, text };
  });
}
