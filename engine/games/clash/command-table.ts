import { type Command, COMMANDS } from './commands.ts';

/** No two commands have both the same length and the same last letter. */
function slotOf(text: string): number {
  return text.length * 32 + (text.charCodeAt(text.length - 1) & 31);
}

/** Looks up what belongs to a command. Every command of a match passes through here, and a Map is slower. */
export class CommandTable<Value> {
  private readonly entries: ({ command: Command; value: Value } | undefined)[] = [];

  constructor(valueOf: (command: Command) => Value) {
    for (const command of COMMANDS) this.entries[slotOf(command)] = { command, value: valueOf(command) };
  }

  get(text: string): Value | undefined {
    const entry = this.entries[slotOf(text)];
    return entry !== undefined && entry.command === text ? entry.value : undefined;
  }
}
