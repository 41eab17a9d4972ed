import type { GameEvent, Replay, Unit } from '../../formats/replay/model.ts';
import { shortened } from '../../formats/text.ts';
import type { Recording } from '../game/game.ts';
import { FAILURE_WORDS, isDisqualification } from '../match/disqualification.ts';
import { isUnitId, orderNumber } from '../game/units.ts';
import { applyEvent } from './recording.ts';

export interface Narration {
  event: GameEvent;
  text: string;
}

/** With a turn, the bot that had the seat then, which in a fork may be an earlier one. */
export function playerName({ header }: Pick<Replay, 'header'>, player: number, turn = Infinity): string {
  const seat = header.players[player];
  return (seat?.earlier?.find(({ to }) => turn <= to) ?? seat)?.name ?? `player ${player}`;
}

export function unitName({ game }: Recording, unit: Unit): string {
  return game.nameUnit?.(unit) ?? `unit ${unit.id}`;
}

/** Whom an order is for: a unit on this board, or a player who answers for itself. */
export function orderName(match: Recording, { units }: { units: readonly Unit[] }, id: number): string {
  if (!isUnitId(id)) return playerName(match, orderNumber(id));
  const unit = units.find((candidate) => candidate.id === id);
  return unit ? unitName(match, unit) : `unit ${id}`;
}

/** Such as "at 3, 4 with 10 HP". What belongs to nobody and has no HP, like a potion, only has a place. */
export function describeUnit({ x, y, hp, player }: Unit): string {
  const hasHp = hp !== undefined && (hp !== 0 || player !== null);
  return `at ${shortened(x)}, ${shortened(y)}${hasHp ? ` with ${shortened(hp)} HP` : ''}`;
}

/** The events of one turn, each in words. */
export function narrate(replay: Recording, turn: number): Narration[] {
  const { game, header } = replay;
  const board = replay.boardAt(turn - 1);
  const describe = (event: GameEvent): string => {
    if (isDisqualification(event)) {
      return `${playerName(replay, event.player, turn)} is disqualified: it ${FAILURE_WORDS[event.reason]}`;
    }
    return Object.hasOwn(game.events, event.type) ? game.describe(event, board, header.rules) : event.type;
  };
  return (replay.turnAt(turn)?.events ?? []).flatMap((event) => {
    const text = describe(event);
    applyEvent(replay, board, event);
    return text === '' && replay.viewpoint ? [] : { event, text };
  });
}
