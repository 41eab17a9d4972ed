import type { Command } from 'commander';
import { withRules } from '../../engine/games/registry.ts';
import { openWith } from '../../engine/node/open-replay.ts';
import { inputCaveats, Inputs } from '../../engine/replay/inputs.ts';
import { openIfKnown } from '../../engine/replay/load.ts';
import { InputError } from '../../formats/errors.ts';
import { wholeNumber, withFlags } from '../support/flags.ts';
import { printResult } from '../support/result.ts';
import { print, printJson, warn } from '../support/terminal.ts';

interface InspectFlags {
  turn?: number;
  input?: boolean;
  player?: number;
  json?: boolean;
}

async function inspect(path: string, { turn, input, player, json }: InspectFlags): Promise<void> {
  if (player !== undefined && !input) throw new InputError('--player goes with --input.');
  if (!input && turn === undefined) return printResult(await openWith(path, openIfKnown), json);
  // Loaded here, so that the plain result starts without them.
  const { openAndWarn } = await import('../support/open.ts');
  const { boardText, turnJson, turnText } = await import('../support/turn-text.ts');
  const match = await openAndWarn(path);

  if (input) {
    if (player === undefined && match.header.players.length > 1)
      throw new InputError('--input needs --player N, counted from 0.');
    const game = await withRules(match.game);
    const last = turn ?? match.end;
    const text = new Inputs(game, match).upTo(last, player ?? 0);
    const unread = match.turns.find((played) => played.turn <= last && played.answers[player ?? 0]!.unread);
    if (unread) warn(`The input of turn ${unread.turn} was sent, but the bot ended before it had read it.`);
    inputCaveats(match.header).forEach(warn);
    return json ? printJson({ input: text }) : print(text.replace(/\n$/, ''));
  }
  if (turn !== match.header.position)
    return json ? printJson(turnJson(match, turn!)) : print(turnText(match, turn!));
  return json ? printJson({ turn, board: match.header.board }) : print(boardText(match, turn));
}

export function define(command: Command): void {
  command
    .argument('<file>', 'a replay')
    .option(
      '--turn <n>',
      'show this turn: its board, commands and events (0 is the starting board)',
      wholeNumber(0),
    )
    .option('--input', 'print all that the bot had read when it answered that turn')
    .option('--player <n>', 'whose input, counted from 0', wholeNumber(0))
    .option('--json', 'print JSON')
    .action(withFlags(inspect));
}
