import { type Command, InvalidArgumentError } from 'commander';

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** For a flag that may be given many times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export interface TimeFlags {
  timeScale?: number;
  timeLimit: boolean;
}

function positiveNumber(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}

export function addTimeFlags(command: Command): Command {
  return command
    .option('--time-scale <factor>', "multiply the bots' time limits", positiveNumber)
    .option('--no-time-limit', "remove the bots' time limits");
}

export function timeScaleOf(flags: TimeFlags): number {
  return flags.timeLimit ? (flags.timeScale ?? 1) : Infinity;
}

/** The module of a user's own game, if `--game` gave one. It is loaded before any command runs. */
export function gameFileOf(command: Command): string | undefined {
  return command.optsWithGlobals<{ game?: string }>().game;
}
