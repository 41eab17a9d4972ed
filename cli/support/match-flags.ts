import type { Command } from 'commander';
import type { RunOptions } from '../../engine/match/seat.ts';
import { addTimeFlags, collect, type TimeFlags, timeScaleOf } from './options.ts';
import { warn } from './terminal.ts';

export interface RuleFlags {
  rules?: string;
  set?: string[];
}

export function addRuleFlags(command: Command): Command {
  return command
    .option('--rules <file>', "a JSON file that overrides the game's rules")
    .option('--set <key=value>', 'override one rule; may be repeated', collect);
}

export interface RecordFlags extends TimeFlags {
  open?: boolean;
  timings: boolean;
  json?: boolean;
}

/** For the commands that play a match and save it. */
export function addRecordFlags(command: Command): Command {
  return addTimeFlags(command)
    .option('--open', 'show the replay in the browser')
    .option('--no-timings', 'record no thinking times, so that the same match gives the same bytes')
    .option('--json', 'print the result as JSON');
}

export function runOptionsOf(flags: TimeFlags & { timings?: boolean }): RunOptions {
  return { timeScale: timeScaleOf(flags), timings: flags.timings, onWarning: warn };
}
