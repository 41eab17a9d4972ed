import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { type Case, type CaseResult, readCase, runCase } from '../../engine/analysis/cases.ts';
import type { Game } from '../../engine/game/game.ts';
import { loadGame } from '../../engine/games/registry.ts';
import { loadBot } from '../../engine/node/bots/load-bot.ts';
import { aboutFile } from '../../engine/node/files.ts';
import { listFiles } from '../../engine/node/replay-folder.ts';
import { readText } from '../../engine/node/text-file.ts';
import { orderName, playerName } from '../../engine/replay/narrate.ts';
import { InputError } from '../../formats/errors.ts';
import { plural, quote } from '../../formats/text.ts';
import { addTimeFlags, runOptionsOf, type TimeFlags, withFlags } from '../support/flags.ts';
import { filesAt } from '../support/open.ts';
import { EXIT, print, printJson } from '../support/terminal.ts';
import { indent } from '../support/turn-text.ts';

type Tested = Case & { file: string };

/** A folder of cases may also hold their replays, the bot, and notes on them. */
const CASE_NAMES = /^(?!readme\b).*\.(case|txt)$/i;
const STDERR_LINES = 20;

async function readCases(paths: string[]): Promise<Tested[]> {
  const cases: Tested[] = [];
  const casesIn = (folder: string): string[] => listFiles(folder, (path) => CASE_NAMES.test(basename(path)));
  for (const { file } of filesAt(paths, casesIn, 'cases (.case or .txt files)')) {
    const text = readText(file);
    cases.push({ file, ...(await aboutFile(file, () => readCase(text, loadGame))) });
  }
  const gameOf = ({ start }: Tested): string => start.game.title;
  const stray = cases.find((one) => gameOf(one) !== gameOf(cases[0]!));
  if (!stray) return cases;
  throw new InputError(
    `${cases[0]!.file} is a case of ${gameOf(cases[0]!)}, and ${stray.file} of ${gameOf(stray)}. A bot plays one game.`,
  );
}

function failureText(game: Game, tested: Tested, { command, message, stderr, failure }: CaseResult): string {
  const { file, notes, start, number, expect, avoid, boardText } = tested;
  const board = start.boardAt(start.start);
  const wanted = [
    expect.length > 0 && `expects ${expect.join(' or ')}`,
    avoid.length > 0 && `avoids ${avoid.join(' and ')}`,
  ];
  const given = `${command}${message ? ` (${quote(message)})` : ''}`;
  const verdict = failure
    ? `The bot fails (${failure.reason}). ${failure.detail}`
    : `The bot gives ${given}, and the case ${wanted.filter(Boolean).join(', and ')}.`;
  // A diagram that marks the unit says more than the game's picture of the board.
  const picture = start.game.drawText?.(board);
  const isOfPlayer = game.protocol.linePer === 'player';
  const isMarked = !isOfPlayer && board.units.filter(({ player }) => player !== null).length > 1;
  const who = isOfPlayer ? playerName(start, number) : orderName(start, board, number);
  const shown =
    picture && !isMarked ? `${picture}\nThe case is about ${who}.` : boardText.replace(/^\s*\n/, '');
  const log = stderr?.trimEnd().split('\n').slice(-STDERR_LINES).join('\n');
  return [
    `FAIL ${file}`,
    indent([verdict, ...notes, shown, ...(log ? [`stderr:\n${indent(log)}`] : [])].join('\n')),
  ].join('\n');
}

async function test(source: string, paths: string[], flags: TimeFlags & { json?: boolean }): Promise<void> {
  const cases = await readCases(paths);
  const game = await loadGame(cases[0]!.start.header.game);
  const bot = await loadBot(game, source);
  const results: CaseResult[] = [];
  // The workers share one iterator, so each case goes to whichever is free.
  const waiting = cases.entries();
  const work = async (): Promise<void> => {
    for (const [index, tested] of waiting)
      results[index] = await runCase(game, tested, bot, runOptionsOf(flags));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));

  const passed = results.filter((result) => result.passed).length;
  if (passed < cases.length) process.exitCode = EXIT.checkFailed;
  if (flags.json) {
    const rows = cases.map(({ file, expect, avoid }, index) => ({ file, expect, avoid, ...results[index] }));
    return printJson({ passed, failed: cases.length - passed, cases: rows });
  }
  results.forEach((result, index) => result.passed || print(`${failureText(game, cases[index]!, result)}\n`));
  print(`${bot.name} passes ${passed} of ${plural(cases.length, 'case')}.`);
}

export function define(command: Command): void {
  addTimeFlags(command)
    .argument('<bot>', 'a built-in bot, a source file or a command line')
    .argument('<paths...>', 'cases, or folders of them')
    .option('--json', 'print JSON')
    .action(withFlags(test));
}
