import type { Rules } from '../../formats/replay/model.ts';
import type { Game, Protocol, Strategy } from '../game.ts';
import type { Outcome } from './batch.ts';

/** Whether each line is a bare command in the game's one spelling, as built-in bots give them. */
function areCommands(protocol: Protocol, lines: readonly string[]): boolean {
  try {
    for (const line of lines) if (protocol.readLine(line)[0]!.command !== line) return false;
    return true;
  } catch {
    return false;
  }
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
  for (; !referee.over && turns < rules.turns; turns++) {
    const units = referee.begin();
    const answers: (readonly string[])[] = [];
    for (let player = 0; player < strategies.length; player++) {
      const commands = strategies[player]!(referee.view(player));
      if (commands.length !== units[player]!.length || !areCommands(game.protocol, commands))
        return undefined;
      answers.push(commands);
    }
    referee.resolve(answers);
  }
  const failures = strategies.map(() => null);
  const { winner, outcome, scores } = game.judge(referee.board(), failures, rules);
  return { winner, outcome, turns, scores, failures };
}
