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

/** An answer's commands are its lines, or the parts of them between semicolons. */
function splitCommands(text: string): string[] {
  return text
    .split(/[\n;]/)
    .map((command) => command.trim().replace(/\s+/g, ' '))
    .filter(Boolean);
}

/** For a game whose rules are not known. A command matches one that goes on with further words, which may be a message. */
export function holdsCommands(output: string, wanted: string): boolean {
  const given = splitCommands(output);
  return splitCommands(wanted).every((part) => given.some((own) => `${own} `.startsWith(`${part} `)));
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
