import type { Board, Replay, Verdict } from '../../formats/replay/model.ts';
import { plural, shortened } from '../../formats/text.ts';
import type { Recording } from '../game/game.ts';
import { type Disqualification, disqualifications, FAILURE_WORDS } from '../match/disqualification.ts';
import { playerName } from './narrate.ts';

/** The outcome of a replay that stops before its match did. */
export const CLIP_OUTCOME = 'clip';

/** The result of a replay that stops on this board, before its match did. */
export function clipVerdict({ game, header }: Pick<Recording, 'game' | 'header'>, board: Board): Verdict {
  const stats = header.players.map((_, player) => game.stats(board, player));
  return { winner: null, outcome: CLIP_OUTCOME, scores: stats.map(() => 0), stats };
}

/** For each player its rank: 1 is best, and ties share one. The winner comes first, and the others by their scores. */
export function ranksOf({ winner, scores }: Pick<Verdict, 'winner' | 'scores'>): number[] {
  // Without a winner, nobody is first alone.
  const top = winner === null ? (scores.toSorted((a, b) => b - a)[1] ?? Infinity) : Infinity;
  const merits = scores.map((score, player) => (player === winner ? Infinity : Math.min(score, top)));
  return merits.map((own) => 1 + merits.filter((other) => other > own).length);
}

/** Nobody has a rank unless the match was played to its end. */
export function finalRanks({ result }: Replay): number[] | undefined {
  return result && result.outcome !== CLIP_OUTCOME ? ranksOf(result) : undefined;
}

/** Such a turn is recorded, but was not played. */
export function endsInFailure(replay: Replay): boolean {
  return !replay.header.playsOn && disqualifications(replay).some(Boolean);
}

export function turnsPlayed(replay: Replay): number {
  return replay.header.position + replay.turns.length - Number(endsInFailure(replay));
}

export function gameTitle(replay: Replay | Recording): string {
  return 'game' in replay ? replay.game.title : (replay.header.gameTitle ?? replay.header.game);
}

/** Each player's figures at the end. Those of an incomplete replay are known only with its game. */
export function finalStats(replay: Replay | Recording): Record<string, number>[] {
  if (replay.result) return replay.result.stats;
  return 'game' in replay
    ? clipVerdict(replay, replay.boardAt(replay.end)).stats
    : replay.header.players.map(() => ({}));
}

/** Such as "mine crashed on turn 80". */
export function describeFailure(replay: Replay, player: number, { reason, turn }: Disqualification): string {
  return `${playerName(replay, player, turn)} ${FAILURE_WORDS[reason]} on turn ${turn}`;
}

export function failureSentences(replay: Replay): string[] {
  return disqualifications(replay).flatMap((failure, player) =>
    failure ? describeFailure(replay, player, failure) : [],
  );
}

/** A key of `stats` as people read it: "hp" is "HP", and "robots" is "Robots". */
export function statLabel(key: string): string {
  return key.length <= 2 ? key.toUpperCase() : key.charAt(0).toUpperCase() + key.slice(1);
}

/** One of the players' figures. */
export interface Figures {
  label: string;
  values: number[];
}

/**
 * What decided the match. That is a drawn replay's score. A game lists its figures by weight, so it is the first, or
 * if that is level in a match with a winner, the first that is not.
 */
export function decidingFigures(replay: Replay | Recording): Figures | undefined {
  const stats = finalStats(replay);
  const keys = Object.keys(stats[0] ?? {});
  const all = (replay.header.drawing && keys.includes('score') ? ['score'] : keys).map((key) => ({
    label: statLabel(key),
    values: stats.map((own) => own[key] ?? 0),
  }));
  const isWon = (replay.result?.winner ?? null) !== null;
  return all.find(({ values }) => isWon && new Set(values).size > 1) ?? all[0];
}

/** Such as "Robots 31 to 24", or "Gates 9, 10, 7". */
export function figuresText({ label, values }: Figures): string {
  return `${label} ${values.map(shortened).join(values.length === 2 ? ' to ' : ', ')}`;
}

/** Among more than two players, it matters who shares the first rank. */
function describeDraw(replay: Replay): string {
  const ranks = finalRanks(replay)!;
  const leaders = ranks.flatMap((rank, player) => (rank === 1 ? playerName(replay, player) : []));
  if (leaders.length === ranks.length) return 'Draw';
  return leaders.length === 2 ? `${leaders.join(' and ')} tie` : `${leaders.length} players tie`;
}

/** How the replay ends, in a few words and then a few more: "mine wins", "More robots". */
export function ending(replay: Replay | Recording): { headline: string; reason: string } {
  const { header, result } = replay;
  const stop = `It stops after turn ${header.position + replay.turns.length}`;
  if (!result) return { headline: 'Incomplete replay', reason: stop };
  if (result.outcome === CLIP_OUTCOME) return { headline: 'End of clip', reason: stop };
  const { outcomes = {} } = 'game' in replay ? replay.game : header;
  const outcome = Object.hasOwn(outcomes, result.outcome) ? outcomes[result.outcome]! : result.outcome;
  const failures = failureSentences(replay);
  if (header.players.length === 1) {
    // A drawn game may only be won or lost, with no figure to show.
    const figures = header.drawing ? decidingFigures(replay) : { label: 'Score', values: result.scores };
    const reason = figures ? figuresText(figures) : `After ${plural(turnsPlayed(replay), 'turn')}`;
    return { headline: outcome, reason: failures[0] ?? reason };
  }
  return {
    headline: result.winner === null ? describeDraw(replay) : `${playerName(replay, result.winner)} wins`,
    reason: (endsInFailure(replay) ? failures : [outcome, ...failures]).join('; '),
  };
}
