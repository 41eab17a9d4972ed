import type { Rules } from '../../formats/replay/model.ts';
import type { Game, Protocol, Strategy } from '../game.ts';
import type { Outcome } from './batch.ts';

function commandsOf(protocol: Protocol, lines: readonly string[]): string[] | undefined {
  try {
    return lines.map((line) => protocol.readLine(line)[0]!.command);
  } catch {
    return undefined;
  }
}

/**
 * Plays built-in bots straight against the referee, with no events, clock or record.
 * It gives nothing if the match needs more than that: plans that last, or a bot to disqualify.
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
  for (; !referee.over && turns < rules.turns; turns++) {
    const units = referee.begin();
    const answers: string[][] = [];
    for (let player = 0; player < strategies.length; player++) {
      const commands = commandsOf(game.protocol, strategies[player]!(referee.view(player)));
      if (commands?.length !== units[player]!.length) return undefined;
      answers.push(commands);
    }
    referee.resolve(answers);
  }
  const failures = strategies.map(() => null);
  const { winner, outcome, scores } = game.judge(referee.board(), failures, rules);
  return { winner, outcome, turns, scores, failures };
}
