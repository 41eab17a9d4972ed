import type { Command } from 'commander';
import { describeContest, rerunOnInput } from '../../engine/contest/recorded-input.ts';
import { orderNumber } from '../../engine/game/units.ts';
import { loadGameOf } from '../../engine/games/registry.ts';
import { loadBot } from '../../engine/node/bots/load-bot.ts';
import { holdsInput, inputCaveats } from '../../engine/replay/inputs.ts';
import { rerunBot } from '../../engine/replay/rerun.ts';
import { InputError } from '../../formats/errors.ts';
import { plural } from '../../formats/text.ts';
import { addTimeFlags, runOptionsOf, type TimeFlags, wholeNumber, withFlags } from '../support/flags.ts';
import { openAndWarn } from '../support/open.ts';
import { EXIT, print, printJson, table, warn } from '../support/terminal.ts';

const SHOWN = 20;

async function rerun(
  path: string,
  source: string,
  flags: TimeFlags & { player?: number; json?: boolean },
): Promise<void> {
  const match = await openAndWarn(path);
  if (flags.player === undefined && match.header.players.length > 1)
    throw new InputError('Say whose input with --player N, counted from 0.');
  inputCaveats(match.header).forEach(warn);
  const game = holdsInput(match) ? undefined : await loadGameOf(match);
  const bot = await loadBot(game ?? describeContest(match.game.title), source);
  const [player, options] = [flags.player ?? 0, runOptionsOf(flags)];
  const report = await (game
    ? rerunBot(game, match, bot, player, options)
    : rerunOnInput(match, bot, player, options));
  const { answers, differences, failure } = report;
  const same = differences.length === 0 && !failure;
  if (!same) process.exitCode = EXIT.checkFailed;
  if (flags.json) return printJson({ same, turn: differences[0]?.turn ?? failure?.turn ?? null, ...report });

  if (same) print(`${bot.name} gives the recorded commands in all ${plural(answers, 'answer')}.`);
  if (differences[0]) {
    const turns = new Set(differences.map(({ turn }) => turn)).size;
    print(
      `${bot.name} differs in ${turns} of ${plural(answers, 'answer')}, first on turn ${differences[0].turn}.`,
    );
    const rows = differences
      .slice(0, SHOWN)
      .map(({ turn, unit, recorded, now }) => [turn, orderNumber(unit), recorded || '(none)', now]);
    print(
      table([
        ['Turn', game && game.protocol.linePer !== 'player' ? 'Unit' : 'Player', 'Recorded', 'Now'],
        ...rows,
      ]),
    );
    if (differences.length > SHOWN) print(`… and ${differences.length - SHOWN} more, which --json lists.`);
  }
  if (failure) print(`${bot.name} fails on turn ${failure.turn} (${failure.reason}). ${failure.detail}`);
}

export function define(command: Command): void {
  addTimeFlags(command)
    .argument('<file>', 'a replay')
    .argument('<bot>', 'the bot to try')
    .option('--player <n>', 'whose input, counted from 0', wholeNumber(0))
    .option('--json', 'print JSON')
    .action(withFlags(rerun));
}
