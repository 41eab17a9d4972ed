import type { Answer, Order, Replay } from './model.ts';

/** The lines that would give these orders, for answers that store no output of their own. */
export function spellOut(orders: readonly Order[]): string {
  return orders.map(({ command, message }) => (message ? `${command} ${message}` : command)).join('\n');
}

/** What the bot printed on this turn, with LF between the lines. */
export function outputOf(answer: Answer): string {
  return (
    answer.output ??
    (answer.asked && answer.orders.every(({ command }) => command) ? spellOut(answer.orders) : '')
  );
}

/** Leaves out all that gives a bot's strategy or its author's machine away. The digest stays the same. */
export function withoutAnnex({ header, turns, result }: Replay): Replay {
  return {
    header: {
      ...header,
      players: header.players.map(({ name, earlier }) => ({ name, ...(earlier && { earlier }) })),
    },
    turns: turns.map((turn) => ({
      ...turn,
      answers: turn.answers.map(({ orders, asked }) => ({
        orders: orders.map(({ unit, command }) => ({ unit, command })),
        asked,
      })),
    })),
    result,
  };
}
