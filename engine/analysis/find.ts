import { InputError } from '../../formats/errors.ts';
import { quote, shortened } from '../../formats/text.ts';
import type { Game, Mistake, Recording } from '../game/game.ts';
import { narrate, playerName } from '../replay/narrate.ts';

/** An answer that took this share of its limit may miss it on a busier machine. */
const CLOSE_TO_LIMIT = 0.8;
const SLOW_ANSWER = 'slow-answer';

/** A mistake, or an event, which need not belong to a player. */
export type Finding = Omit<Mistake, 'player'> & { player: number | null };

export function mistakeKinds(game: Game): Record<string, string> {
  return {
    ...game.mistakes?.kinds,
    [SLOW_ANSWER]: `An answer took ${CLOSE_TO_LIMIT * 100}% of its time limit or more.`,
  };
}

/** The time limit that applied to a player's answer on a turn. It is infinite if there was none. */
export function timeLimitOf(match: Recording, turn: number, player: number): number {
  const limitMs = match.turnAt(turn)?.answers[player]?.limitMs;
  if (limitMs !== undefined) return limitMs ?? Infinity;
  const isFirst =
    match.start === 0 && match.turns.find(({ answers }) => answers[player]!.asked)?.turn === turn;
  return isFirst ? match.header.rules.firstAnswerMs : match.header.rules.answerMs;
}

function slowAnswers(match: Recording): Mistake[] {
  return match.turns.flatMap(({ turn, answers }) =>
    answers.flatMap(({ micros = 0 }, player) => {
      const [ms, limit] = [micros / 1000, timeLimitOf(match, turn, player)];
      if (ms < limit * CLOSE_TO_LIMIT) return [];
      const text = `${playerName(match, player, turn)} takes ${ms.toFixed(1)} of its ${shortened(limit)} ms`;
      return [{ kind: SLOW_ANSWER, turn, phase: 0, player, unit: null, text }];
    }),
  );
}

/** In the order in which they were made. */
export function findMistakes(game: Game, match: Recording): Mistake[] {
  const mistakes = [...(game.mistakes?.find(match) ?? []), ...slowAnswers(match)];
  return mistakes.sort((a, b) => a.turn - b.turn || a.phase - b.phase);
}

function findEvents(match: Recording, type: string): Finding[] {
  return match.turns
    .filter(({ events }) => events.some((event) => event.type === type))
    .flatMap(({ turn }) => {
      const units = [...match.boardAt(turn - 1).units, ...match.boardAt(turn).units];
      return narrate(match, turn)
        .filter(({ event }) => event.type === type)
        .map(({ event, text }) => {
          const unit = typeof event.unit === 'number' ? event.unit : null;
          const owner = units.find(({ id }) => id === unit)?.player;
          const player = typeof event.player === 'number' ? event.player : (owner ?? null);
          return { kind: type, turn, phase: event.phase, player, unit, text };
        });
    });
}

/** `kind` is a type of event, a kind of mistake, or `mistake` for all of those and any disqualification. */
export function findKind(game: Game, match: Recording, kind: string): Finding[] {
  const types = Object.keys(match.header.eventTypes);
  const kinds = Object.keys(mistakeKinds(game));
  if (kind === 'mistake' || kind === 'mistakes')
    return [...findMistakes(game, match), ...findEvents(match, 'disqualification')];
  if (kinds.includes(kind)) return findMistakes(game, match).filter((mistake) => mistake.kind === kind);
  if (types.includes(kind)) return findEvents(match, kind);
  throw new InputError(
    `There is no kind ${quote(kind)}. Events: ${types.join(', ')}.\nMistakes: ${kinds.join(', ')}, or "mistake" for all of them.`,
  );
}
