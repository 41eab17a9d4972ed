import type { Answer } from '../../formats/replay/model.ts';
import type { Directive, Game, Recording } from '../game/game.ts';
import type { Bot, Failure } from '../match/bot.ts';
import { spellPlan } from '../match/plan.ts';
import { type RunOptions, Seat } from '../match/seat.ts';
import { checkPlayer, replayPrompts } from './inputs.ts';

export interface ChangedAnswer {
  turn: number;
  unit: number;
  /** Empty where the recorded bot was disqualified. */
  recorded: string;
  now: string;
}

export interface Rerun {
  /** How many times the bot was asked. */
  answers: number;
  differences: ChangedAnswer[];
  /** A failure ends the rerun. */
  failure: (Failure & { turn: number }) | null;
}

/** Plans are compared whole where the replay still has them, and otherwise by their first command. */
function comparable(game: Game, answer: Answer, place: number, plan: readonly Directive[]): [string, string] {
  const { command } = answer.orders[place]!;
  if (!game.protocol.lasts || !command || answer.output === undefined)
    return [command, spellPlan(plan.slice(0, 1))];
  return [spellPlan(game.protocol.readLine(answer.output)), spellPlan(plan)];
}

/** Feeds a bot the input that a player had, and finds where its commands differ from the recorded ones. */
export async function rerunBot(
  game: Game,
  replay: Recording,
  bot: Bot,
  player: number,
  options: RunOptions,
): Promise<Rerun> {
  checkPlayer(replay, player);
  const report: Rerun = { answers: 0, differences: [], failure: null };
  const running = await bot.start(game, player);
  const seat = new Seat(running, bot.name, game.protocol, replay.header, options);
  try {
    for (const { [player]: prompt } of replayPrompts(game, replay)) {
      if (!prompt) continue;
      const { turn } = prompt;
      const answer = replay.turnAt(turn)!.answers[player]!;
      const { plans, failure } = await seat.ask(prompt);
      report.answers++;
      if (failure) return { ...report, failure: { ...failure, turn } };
      answer.orders.forEach(({ unit }, place) => {
        const [recorded, now] = comparable(game, answer, place, plans[place] ?? []);
        if (recorded !== now) report.differences.push({ turn, unit, recorded, now });
      });
    }
    return report;
  } finally {
    await running.close?.();
  }
}
