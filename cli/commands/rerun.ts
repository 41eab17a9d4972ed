import type { Command } from 'commander';
import { describeContest, rerunOnInput } from '../../engine/contest/recorded-input.ts';
import { orderNumber } from '../../engine/game/units.ts';
import { loadGameOf } from '../../engine/games/registry.ts';
import { loadBots } from '../../engine/node/bots/load-bot.ts';
import { checkWritable } from '../../engine/node/output.ts';
import { saveReplay } from '../../engine/node/replay-files.ts';
import { makeTemporaryReplayPath } from '../../engine/node/temporary-folder.ts';
import { checkInputIsKnown, holdsInput, inputCaveats } from '../../engine/replay/inputs.ts';
import { type Rerun, rerunBot, withRerunLogs } from '../../engine/replay/rerun.ts';
import { InputError } from '../../formats/errors.ts';
import { plural } from '../../formats/text.ts';
import {
  addTimeFlags,
  FORCE,
  runOptionsOf,
  type TimeFlags,
  wholeNumber,
  withFlags,
} from '../support/flags.ts';
import { openAndWarn } from '../support/open.ts';
import { EXIT, print, printJson, table, tell, warn } from '../support/terminal.ts';
import { runOnSaves, untilSaved, type WatchFlags } from '../support/watch.ts';

const SHOWN = 20;

interface RerunFlags extends TimeFlags, WatchFlags {
  player?: number;
  out?: string;
  force?: boolean;
}

/** `taker` is what takes a command: a unit or a player. */
function printRerun(
  { answers, differences, failure }: Rerun,
  name: string,
  taker: string,
  asJson?: boolean,
): void {
  const same = differences.length === 0 && !failure;
  process.exitCode = same ? 0 : EXIT.checkFailed;
  if (asJson)
    return printJson({
      same,
      turn: differences[0]?.turn ?? failure?.turn ?? null,
      answers,
      differences,
      failure,
    });

  if (same) print(`${name} gives the recorded commands in all ${plural(answers, 'answer')}.`);
  if (differences[0]) {
    const turns = new Set(differences.map(({ turn }) => turn)).size;
    print(
      `${name} differs in ${turns} of ${plural(answers, 'answer')}, first on turn ${differences[0].turn}.`,
    );
    const rows = differences
      .slice(0, SHOWN)
      .map(({ turn, unit, recorded, now }) => [turn, orderNumber(unit), recorded || '(none)', now]);
    print(table([['Turn', taker, 'Recorded', 'Now'], ...rows]));
    if (differences.length > SHOWN) print(`… and ${differences.length - SHOWN} more, which --json lists.`);
  }
  if (failure) print(`${name} fails on turn ${failure.turn} (${failure.reason}). ${failure.detail}`);
}

async function rerun(path: string, source: string, flags: RerunFlags): Promise<void> {
  const match = await openAndWarn(path);
  if (flags.player === undefined && match.header.players.length > 1)
    throw new InputError('Say whose input with --player N, counted from 0.');
  inputCaveats(match.header).forEach(warn);
  checkInputIsKnown(match);
  const game = holdsInput(match) ? undefined : await loadGameOf(match);
  const [player, options] = [flags.player ?? 0, runOptionsOf(flags)];
  const out = flags.out ?? (flags.open || flags.watch ? makeTemporaryReplayPath(path) : undefined);
  const writing = { force: flags.force, input: path };
  if (out !== undefined)
    checkWritable(
      out,
      { kind: 'replay', notes: match.header.captions, isWhole: match.result !== null },
      writing,
    );
  await runOnSaves(flags, async ({ inputs, startWatching, show }) => {
    const [loaded] = await loadBots(game ?? describeContest(match.game.title), [source], inputs.add);
    const bot = untilSaved(loaded!, startWatching());
    const report = await (game
      ? rerunBot(game, match, bot, player, options)
      : rerunOnInput(match, bot, player, options));
    printRerun(report, bot.name, game && game.protocol.linePer !== 'player' ? 'Unit' : 'Player', flags.json);
    if (out !== undefined) {
      saveReplay(out, withRerunLogs(match, player, report), writing);
      if (flags.out !== undefined && !flags.json) tell(`Saved ${out}.`);
      await show?.(out);
    }
    return 'Save a source file to run the bot again.';
  });
}

export function define(command: Command): void {
  addTimeFlags(command)
    .argument('<file>', 'a replay')
    .argument('<bot>', 'the bot to try')
    .option('--player <n>', 'whose input, counted from 0', wholeNumber(0))
    .option('--out <file>', "save the same match, with this bot's logs in place of that player's")
    .option(...FORCE)
    .option('--open', 'show that replay in the browser')
    .option('--no-open', 'do not open the browser')
    .option('--watch', "run again whenever the bot's source is saved, and keep the viewer up to date")
    .option('--port <n>', "the viewer's port, for --open and --watch", wholeNumber(0, 65_535))
    .option('--json', 'print JSON')
    .action(withFlags(rerun));
}
