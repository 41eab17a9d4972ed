import type { Command } from 'commander';
import { InputError } from '../../formats/errors.ts';
import { wholeNumber } from '../support/options.ts';
import { print, printJson, warn } from '../support/terminal.ts';

interface Flags {
  turn?: number;
  input?: boolean;
  player?: number;
  json?: boolean;
}

async function inspect(path: string, { turn, input, player, json }: Flags): Promise<void> {
  if (player !== undefined && !input) throw new InputError('--player goes with --input.');
  if (!input && turn === undefined)
    return (await import('../support/stored-result.ts')).printResultOf(path, json);
  const { openAndWarn } = await import('../support/open.ts');
  const match = await openAndWarn(path);

  if (input) {
    if (player === undefined && match.header.players.length > 1)
      throw new InputError('--input needs --player N, counted from 0.');
    const { inputCaveats, inputUpTo } = await import('../../engine/replay/inputs.ts');
    const game = await (await import('../../engine/games.ts')).loadGame(match.header.game);
    const text = inputUpTo(game, match, turn ?? match.turns.at(-1)?.turn ?? 0, player ?? 0);
    inputCaveats(match.header).forEach(warn);
    return json ? printJson({ input: text }) : print(text.replace(/\n$/, ''));
  }
  const { boardText, turnJson, turnText } = await import('../support/turn-text.ts');
  if (turn !== match.header.position)
    return json ? printJson(turnJson(match, turn!)) : print(turnText(match, turn!));
  return json ? printJson({ turn, board: match.header.board }) : print(boardText(match, turn));
}

export function register(program: Command): void {
  program
    .command('inspect')
    .description("show a replay's result, one of its turns, or a bot's input")
    .argument('<file>', 'a replay')
    .option(
      '--turn <n>',
      'show this turn: its board, commands and events (0 is the starting board)',
      wholeNumber(0),
    )
    .option('--input', 'print all that the bot had read when it answered that turn')
    .option('--player <n>', 'whose input, counted from 0', wholeNumber(0))
    .option('--json', 'print JSON')
    .action(inspect);
}
