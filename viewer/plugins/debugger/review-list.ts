// Which findings the Review tab lists. Only these get a marker on the scrubber and a badge on the board.
import type { Mistake } from '../../../engine/game/game.ts';
import type { Decision, Luck } from '../../../engine/analysis/decisions.ts';
import type { DebuggerState } from './state.ts';

export type Entry = Decision | Luck | Mistake;

export function ofChosenPlayer<T extends Entry>({ playerFilter }: DebuggerState, entries: readonly T[]): T[] {
  return entries.filter(({ player }) => player === (playerFilter ?? player));
}

/** A game without a review has only its kinds of mistakes, which are listed by turn. */
export function isRanked({ game, filter }: DebuggerState): boolean {
  return game.review !== undefined && !(filter && 'kind' in filter);
}

/** The chosen player's mistakes and blunders, as far as they are known. */
export function mistakeCount(state: DebuggerState): number {
  if (!state.game.review) return ofChosenPlayer(state, state.analysis.mistakes).length;
  return ofChosenPlayer(state, state.review?.result?.decisions ?? []).filter(
    ({ grade }) => grade !== 'inaccuracy',
  ).length;
}

/** All that pass the filters. */
export function entriesOf(state: DebuggerState): Entry[] {
  const { filter, analysis } = state;
  if (!isRanked(state)) {
    const wanted = filter && 'kind' in filter ? filter.kind : undefined;
    return ofChosenPlayer(state, analysis.mistakes).filter(({ kind }) => kind === (wanted ?? kind));
  }
  const { decisions = [], luck = [], summary } = state.review?.result ?? {};
  if (filter && 'luck' in filter)
    return ofChosenPlayer(state, luck).filter(({ kind }) => kind === filter.luck);
  if (!filter || !('habit' in filter)) return ofChosenPlayer(state, decisions);
  return (
    summary?.habits.find(({ name, title }) => name === filter.name && title === filter.habit)?.examples ?? []
  );
}

export function listedEntries(state: DebuggerState): Entry[] {
  return entriesOf(state).slice(0, isRanked(state) ? state.top : undefined);
}

/** The decisions of this turn whose better command is drawn: those that are listed, and the selected unit's. */
export function decisionsInView(state: DebuggerState): Decision[] {
  const { turn, subject, review, now } = state;
  if (now.orders.has(subject ?? NaN)) return [review?.decisionOn(turn, subject) ?? []].flat();
  return listedEntries(state).flatMap((entry) => (entry.turn === turn && 'grade' in entry ? entry : []));
}
