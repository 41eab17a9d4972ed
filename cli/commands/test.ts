import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import type { Command } from 'commander';
import {
  type Case,
  type CaseResult,
  type Expectation,
  readCase,
  runCase,
} from '../../engine/analysis/cases.ts';
import { checkInputCase, describeContest, runInputCase } from '../../engine/contest/recorded-input.ts';
import type { Game, GameSetup } from '../../engine/game/game.ts';
import { loadGame } from '../../engine/games/registry.ts';
import type { Bot } from '../../engine/match/bot.ts';
import type { RunOptions } from '../../engine/match/seat.ts';
import { loadBot } from '../../engine/node/bots/load-bot.ts';
import { aboutFile } from '../../engine/node/files.ts';
import { listFiles } from '../../engine/node/replay-folder.ts';
import { readText } from '../../engine/node/text-file.ts';
import { orderName, playerName } from '../../engine/replay/narrate.ts';
import { readCaseText } from '../../formats/case.ts';
import { InputError } from '../../formats/errors.ts';
import { LIMITS } from '../../formats/limits.ts';
import { plural, quote } from '../../formats/text.ts';
import { addTimeFlags, runOptionsOf, type TimeFlags, withFlags } from '../support/flags.ts';
import { filesAt } from '../support/open.ts';
import { EXIT, print, printJson } from '../support/terminal.ts';
import { indent } from '../support/turn-text.ts';

/** A case of either kind: a position under our rules, or the input that another referee sent. */
interface Tested extends Expectation {
  file: string;
  notes: string[];
  game: GameSetup;
  /** What a failure shows of the position. */
  position: string;
  run(bot: Bot, options: RunOptions): Promise<CaseResult>;
}

/** A folder of cases may also hold their replays, the bot, and notes on them. */
const CASE_NAMES = /^(?!readme\b).*\.(case|txt)$/i;
const STDERR_LINES = 20;

function describeBoard(game: Game, { start, number, boardText }: Case): string {
  const board = start.boardAt(start.start);
  // A diagram that marks the unit says more than the game's picture of the board.
  const picture = start.game.drawText?.(board);
  const isOfPlayer = game.protocol.linePer === 'player';
  const isMarked = !isOfPlayer && board.units.filter(({ player }) => player !== null).length > 1;
  const who = isOfPlayer ? playerName(start, number) : orderName(start, board, number);
  return picture && !isMarked ? `${picture}\nThe case is about ${who}.` : boardText.replace(/^\s*\n/, '');
}

async function openCase(file: string, text: string): Promise<Tested> {
  const written = readCaseText(text);
  if (written.input !== undefined) {
    const tested = checkInputCase(written);
    const position = `The case is about turn ${tested.turn}, whose input ends the file.`;
    return {
      ...tested,
      file,
      position,
      game: describeContest(tested.game),
      run: (...how) => runInputCase(tested, ...how),
    };
  }
  const tested = await readCase(text, loadGame);
  const game = await loadGame(tested.start.header.game);
  return {
    ...tested,
    file,
    position: describeBoard(game, tested),
    game,
    run: (...how) => runCase(game, tested, ...how),
  };
}

async function readCases(paths: string[]): Promise<Tested[]> {
  const cases: Tested[] = [];
  const casesIn = (folder: string): string[] => listFiles(folder, (path) => CASE_NAMES.test(basename(path)));
  for (const { file } of filesAt(paths, casesIn, 'cases (.case or .txt files)')) {
    const text = readText(file, LIMITS.fileBytes);
    cases.push(await aboutFile(file, () => openCase(file, text)));
  }
  const gameOf = ({ game }: Tested): string => game.title;
  const stray = cases.find((one) => gameOf(one) !== gameOf(cases[0]!));
  if (!stray) return cases;
  throw new InputError(
    `${cases[0]!.file} is a case of ${gameOf(cases[0]!)}, and ${stray.file} of ${gameOf(stray)}. A bot plays one game.`,
  );
}

function failureText(tested: Tested, { command, message, stderr, failure }: CaseResult): string {
  const { file, notes, expect, avoid, position } = tested;
  const wanted = [
    expect.length > 0 && `expects ${expect.join(' or ')}`,
    avoid.length > 0 && `avoids ${avoid.join(' and ')}`,
  ];
  const given = `${command}${message ? ` (${quote(message)})` : ''}`;
  const verdict = failure
    ? `The bot fails (${failure.reason}). ${failure.detail}`
    : `The bot gives ${given}, and the case ${wanted.filter(Boolean).join(', and ')}.`;
  const log = stderr?.trimEnd().split('\n').slice(-STDERR_LINES).join('\n');
  return [
    `FAIL ${file}`,
    indent([verdict, ...notes, position, ...(log ? [`stderr:\n${indent(log)}`] : [])].join('\n')),
  ].join('\n');
}

async function test(source: string, paths: string[], flags: TimeFlags & { json?: boolean }): Promise<void> {
  const cases = await readCases(paths);
  const bot = await loadBot(cases[0]!.game, source);
  const results: CaseResult[] = [];
  // The workers share one iterator, so each case goes to whichever is free.
  const waiting = cases.entries();
  const work = async (): Promise<void> => {
    for (const [index, tested] of waiting) results[index] = await tested.run(bot, runOptionsOf(flags));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));

  const passed = results.filter((result) => result.passed).length;
  if (passed < cases.length) process.exitCode = EXIT.checkFailed;
  if (flags.json) {
    const rows = cases.map(({ file, expect, avoid }, index) => ({ file, expect, avoid, ...results[index] }));
    return printJson({ passed, failed: cases.length - passed, cases: rows });
  }
  results.forEach((result, index) => result.passed || print(`${failureText(cases[index]!, result)}\n`));
  print(`${bot.name} passes ${passed} of ${plural(cases.length, 'case')}.`);
}

export function define(command: Command): void {
  addTimeFlags(command)
    .argument('<bot>', 'a built-in bot, a source file or a command line')
    .argument('<paths...>', 'cases, or folders of them')
    .option('--json', 'print JSON')
    .action(withFlags(test));
}
