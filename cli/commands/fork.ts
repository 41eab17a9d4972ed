import type { Command } from 'commander';
import { InputError } from '../../formats/errors.ts';
import { quote } from '../../formats/text.ts';
import { addRecordFlags, type RecordFlags, runOptionsOf } from '../support/match-flags.ts';
import { collect, gameFileOf, wholeNumber } from '../support/options.ts';
import { warn } from '../support/terminal.ts';

interface Flags extends RecordFlags {
  turn: number;
  out: string;
  command?: string[];
}

function readOverride(text: string): [unit: number, line: string] {
  const [, unit, line] = /^(\d+)=(.*)$/.exec(text) ?? [];
  if (line === undefined)
    throw new InputError(`--command ${quote(text)} should be ID=TEXT, such as "14=MOVE UP".`);
  return [Number(unit), line];
}

async function fork(path: string, sources: string[], flags: Flags, command: Command): Promise<void> {
  const { openWithGame } = await import('../support/open.ts');
  const { recordAndReport, refuseToOverwrite } = await import('../support/record.ts');
  const { loadBots } = await import('../../engine/node/bots/load-bot.ts');
  const { forkMatch } = await import('../../engine/replay/fork.ts');
  const { inputCaveats } = await import('../../engine/replay/inputs.ts');
  const commands = new Map(flags.command?.map(readOverride));
  const { match: replay, game } = await openWithGame(path);
  const bots = await loadBots(game, sources);
  refuseToOverwrite(flags.out, [path, ...bots.flatMap(({ files }) => files)]);
  const match = forkMatch({ game, replay, turn: flags.turn, bots, commands, ...runOptionsOf(flags) });
  inputCaveats(replay.header).forEach(warn);
  await recordAndReport(match, flags.out, flags.json);
  if (!flags.open) return;
  const { serveReplays } = await import('../support/serve.ts');
  await serveReplays([flags.out], { open: true, json: flags.json, gameFile: gameFileOf(command) });
}

export function register(program: Command): void {
  const command = program
    .command('fork')
    .description('keep the first turns of a replay, and play on with other bots or commands')
    .argument('<file>', 'a replay')
    .argument('<bots...>', 'one for each player')
    .requiredOption('--turn <n>', 'how many turns to keep', wholeNumber(0))
    .requiredOption('--out <file>', 'where to save the new replay')
    .option('--command <id=text>', "override a unit's next command; may be repeated", collect);
  addRecordFlags(command).action(fork);
}
