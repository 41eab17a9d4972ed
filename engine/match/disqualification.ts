import {
  type EventTable,
  FAILURE_REASONS,
  type FailureReason,
  type GameEvent,
  type Replay,
  type Turn,
} from '../../formats/replay/model.ts';
import type { EventOf } from '../game/game.ts';

export const FAILURE_WORDS: Readonly<Record<FailureReason, string>> = {
  timeout: 'timed out',
  'invalid-command': 'gave an invalid command',
  crashed: 'crashed',
};

/** The events that the match loop adds to those of any game. */
export const MATCH_EVENTS = {
  disqualification: { player: 'int', reason: FAILURE_REASONS },
} as const satisfies EventTable;

export function isDisqualification(event: GameEvent): event is EventOf<typeof MATCH_EVENTS> {
  return event.type === 'disqualification' && Object.hasOwn(FAILURE_WORDS, String(event.reason));
}

/** For each player, why it was disqualified, or null. */
export type Failures = readonly (FailureReason | null)[];

/** Failures are inputs like the commands, which is why checking a replay needs no clock. */
export function failuresIn({ answers, events }: Turn): Failures {
  const failed = events.filter(isDisqualification);
  return answers.map((_, player) => failed.find((event) => event.player === player)?.reason ?? null);
}

export interface Disqualification {
  reason: FailureReason;
  /** The turn on which it failed. Unless the game plays on, that turn was not played. */
  turn: number;
  detail: string;
}

/** For each player, its disqualification or null. */
export function disqualifications({
  header,
  turns,
}: Pick<Replay, 'header' | 'turns'>): (Disqualification | null)[] {
  const found: (Disqualification | null)[] = header.players.map(() => null);
  const add = (
    player: number,
    reason: FailureReason,
    turn: number,
    detail = `It ${FAILURE_WORDS[reason]}.`,
  ): void => {
    if (found[player] === null) found[player] = { reason, turn, detail };
  };
  for (const { player, reason, turn } of header.earlierFailures ?? []) add(player, reason, turn);
  for (const { turn, answers, events } of header.playsOn ? turns : turns.slice(-1)) {
    for (const { player, reason } of events.filter(isDisqualification))
      add(player, reason, turn, answers[player]?.failure);
  }
  return found;
}
