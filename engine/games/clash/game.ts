import type { FailureReason, Verdict } from '../../../formats/replay/model.ts';
import type { Game } from '../../game/game.ts';
import { clashBots } from './bots/ladder.ts';
import { COMMANDS } from './commands.ts';
import { clashDiagram, readScenario } from './scenario.ts';
import type { ClashBoard, ClashEvent } from './events.ts';
import { clashExplainer } from './explainer.ts';
import { clashPlayback } from './playback.ts';
import { clashProtocol } from './protocol.ts';
import { ClashReferee } from './referee.ts';
import { clashReviewer } from './review/analyst.ts';
import { CLASH_RULES, type ClashRules } from './rules.ts';
import type { ClashView } from './view.ts';

/** As on CodinGame, a score is robots × 100000 + HP. */
const POINTS_PER_ROBOT = 100_000;

function judge(board: ClashBoard, failures: readonly (FailureReason | null)[]): Verdict {
  const stats = failures.map((_, player) => clashPlayback.stats(board, player));
  const scores = stats.map(({ robots, hp }, player) =>
    failures[player] ? -1 : robots! * POINTS_PER_ROBOT + hp!,
  );
  const lead = (key: string): number => stats[0]![key]! - stats[1]![key]!;
  const decide = (outcome: string, margin: number): Verdict => {
    const winner = margin === 0 ? null : Number(margin < 0);
    return { winner, outcome, scores, stats };
  };
  if (failures.some(Boolean)) return decide('disqualification', scores[0]! - scores[1]!);
  if (lead('robots') !== 0) return decide('more-robots', lead('robots'));
  return decide(lead('hp') === 0 ? 'draw' : 'more-hp', lead('hp'));
}

export const clash: Game<ClashRules, ClashBoard, ClashEvent, ClashView> = {
  ...clashPlayback,
  rules: CLASH_RULES,
  commands: COMMANDS,
  protocol: clashProtocol,
  bots: clashBots,
  usesChance: true,
  firstBoard: (rules, seed) => new ClashReferee({ rules, seed }).board(),
  createReferee: (setup) => new ClashReferee(setup),
  judge,
  margin: { unit: 'robots', of: (score) => Math.max(0, Math.floor(score / POINTS_PER_ROBOT)) },
  stages: { read: readScenario, idleBot: 'guard' },
  review: clashReviewer,
  diagram: clashDiagram,
  explainer: clashExplainer,
};
