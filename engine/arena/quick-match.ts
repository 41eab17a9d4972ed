import type { Rules } from '../../formats/replay/model.ts';
import type { Game, Protocol, Referee, Strategy } from '../game.ts';
import type { Outcome } from './batch.ts';

/** Whether each line is a bare command in the game's one spelling, as built-in bots give them. */
function areCommands(protocol: Protocol, lines: readonly string[]): boolean {
  return lines.every((line) => protocol.readLine(line)[0]!.command === line);
}

function playTurn(referee: Referee, protocol: Protocol, strategies: readonly Strategy[]): boolean {
  const units = referee.begin();
  const answers = Array<readonly string[]>(strategies.length);
  for (let player = 0; player < strategies.length; player++) {
    const lines = (answers[player] = strategies[player]!(referee.view(player)));
    if (lines.length !== units[player]!.length) return false;
    if (!referee.checksCommands && !areCommands(protocol, lines)) return false;
  }
  referee.resolve(answers);
  return true;
}

/**
 * Plays built-in bots straight against the referee, with no events, clock or record.
 * It gives nothing if the match needs more than that: plans that last, messages, or a bot to disqualify.
 */
export function quickMatch(
  game: Game,
  rules: Rules,
  seed: bigint,
  strategies: readonly Strategy[],
): Outcome | undefined {
  if (game.protocol.lasts) return undefined;
  const referee = game.createReferee({ rules, seed });
  let turns = 0;
  try {
    for (; !referee.over && turns < rules.turns; turns++) {
      if (!playTurn(referee, game.protocol, strategies)) return undefined;
    }
  } catch {
    // The full match loop will tell whose fault it was.
    return undefined;
  }
  const failures = strategies.map(() => null);
  const { winner, outcome, scores } = game.judge(referee.board(), failures, rules);
  return { winner, outcome, turns, scores, failures };
}
