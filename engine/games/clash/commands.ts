export const DIRECTIONS = ['UP', 'RIGHT', 'DOWN', 'LEFT'] as const;

export type Direction = (typeof DIRECTIONS)[number];

export const STEPS: Readonly<Record<Direction, { dx: number; dy: number }>> = {
  UP: { dx: 0, dy: -1 },
  RIGHT: { dx: 1, dy: 0 },
  DOWN: { dx: 0, dy: 1 },
  LEFT: { dx: -1, dy: 0 },
};

/** The phases, each of which carries out one kind of command. */
export const Phase = { guard: 0, move: 1, attack: 2, explode: 3 } as const;

export const GUARD = 'GUARD';
export const SELFDESTRUCTION = 'SELFDESTRUCTION';
/** By index into `DIRECTIONS`. */
export const MOVES = ['MOVE UP', 'MOVE RIGHT', 'MOVE DOWN', 'MOVE LEFT'] as const;
export const ATTACKS = ['ATTACK UP', 'ATTACK RIGHT', 'ATTACK DOWN', 'ATTACK LEFT'] as const;

export const COMMANDS = [GUARD, ...MOVES, ...ATTACKS, SELFDESTRUCTION] as const;

export type Command = (typeof COMMANDS)[number];

export interface Action {
  readonly phase: number;
  /** An index into `DIRECTIONS`; 0 for a command that has none. */
  readonly direction: number;
}

export const ACTIONS: ReadonlyMap<string, Action> = new Map<string, Action>([
  [GUARD, { phase: Phase.guard, direction: 0 }],
  ...MOVES.map((command, direction) => [command, { phase: Phase.move, direction }] as const),
  ...ATTACKS.map((command, direction) => [command, { phase: Phase.attack, direction }] as const),
  [SELFDESTRUCTION, { phase: Phase.explode, direction: 0 }],
]);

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
