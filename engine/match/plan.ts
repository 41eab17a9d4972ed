import type { Answer, Board, GameEvent } from '../../formats/replay/model.ts';
import type { Directive, Protocol } from '../game/game.ts';

/** Its commands without their messages, which is what makes two plans the same. */
export function spellPlan(plan: readonly Directive[]): string {
  return plan.map(({ command }) => command).join(';');
}

/** What is left of a line that held commands for many turns. In a game without plans, nothing ever is. */
export class Plan {
  steps: readonly Directive[] = [];

  constructor(private readonly protocol: Protocol) {}

  follow(steps: readonly Directive[]): void {
    if (this.protocol.lasts) this.steps = steps;
  }

  /** Moves on, once the command at its head is done. */
  afterTurn(board: () => Board, events: readonly GameEvent[]): void {
    const [running] = this.steps;
    if (running && !this.protocol.lasts?.(running.command, board(), events)) this.steps = this.steps.slice(1);
  }

  /** On a turn that is already decided, a plan goes on only if it is the one that was played. */
  catchUp({ asked, output, orders: [order] }: Answer, given: readonly Directive[] = []): void {
    if (asked) this.follow(given);
    // Without its annex a replay does not tell the whole plan, so there any plan that fits the past will do.
    const fits =
      this.steps[0]?.command === order?.command &&
      (!this.steps[0] ||
        output === undefined ||
        spellPlan(given) === spellPlan(this.protocol.readLine(output)));
    if (!fits) this.steps = [];
  }
}

/** A user's line in place of a bot's. The rest of the bot's plan was made for another position, unless nothing changes. */
export function overridden(own: readonly Directive[], line: readonly Directive[]): readonly Directive[] {
  return line.length === 1 && line[0]!.command === own[0]!.command ? own.with(0, line[0]!) : line;
}
