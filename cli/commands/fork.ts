import type { Command } from 'commander';
import { loadBots } from '../../engine/node/bots/load-bot.ts';
import { forkMatch } from '../../engine/replay/fork.ts';
import { inputCaveats } from '../../engine/replay/inputs.ts';
import { InputError } from '../../formats/errors.ts';
import { quote } from '../../formats/text.ts';
import {
  addRecordFlags,
  collect,
  type RecordFlags,
  runOptionsOf,
  wholeNumber,
  withFlags,
} from '../support/flags.ts';
import { openWithGame } from '../support/open.ts';
import { recordAndReport } from '../support/result.ts';
import { serveReplays } from '../support/serve.ts';
import { warn } from '../support/terminal.ts';

interface Flags extends RecordFlags {
  turn: number;
  out: string;
  command?: string[];
  recorded?: boolean;
}

function parseOverride(text: string): [number: number, line: string] {
  const [, number, line] = /^(\d+)=(.*)$/.exec(text) ?? [];
  if (line === undefined)
    throw new InputError(`--command ${quote(text)} should be ID=TEXT, such as "14=MOVE UP".`);
  return [Number(number), line];
}

async function fork(path: string, sources: string[], flags: Flags): Promise<void> {
  const { match: replay, game } = await openWithGame(path);
  const commands = new Map(flags.command?.map(parseOverride));
  const bots = await loadBots(game, sources);
  const { turn, recorded } = flags;
  const match = forkMatch({ game, replay, turn, bots, commands, recorded, ...runOptionsOf(flags) });
  inputCaveats(replay.header).forEach(warn);
  await recordAndReport(
    match,
    { ...flags, input: path },
    flags.open ? (out) => serveReplays([out], flags) : undefined,
  );
}

export function define(command: Command): void {
  command
    .argument('<file>', 'a replay')
    .argument('<bots...>', 'one for each player')
    .requiredOption('--turn <n>', 'how many turns to keep', wholeNumber(0))
    .requiredOption('--out <file>', 'where to save the new replay')
    .option(
      '--command <id=text>',
      "override a unit's next command, or a player's if it commands no units; may be repeated",
      collect,
    )
    .option('--recorded', "keep the next turn's other commands as recorded, and let the bots play after it");
  addRecordFlags(command).action(withFlags(fork));
}
