import { rulesOf } from '../../engine/games/registry.ts';
import { inputCaveats, Inputs } from '../../engine/replay/inputs.ts';
import { InputError } from '../../formats/errors.ts';
import { openAndWarn } from './open.ts';
import { print, printJson, warn } from './terminal.ts';
import { boardText, turnJson, turnText } from './turn-text.ts';

export interface InspectFlags {
  turn?: number;
  input?: boolean;
  player?: number;
  json?: boolean;
}

/** Shows a turn, or the input up to it. */
export async function inspectTurn(path: string, { turn, input, player, json }: InspectFlags): Promise<void> {
  const match = await openAndWarn(path);

  if (input) {
    if (player === undefined && match.header.players.length > 1)
      throw new InputError('--input needs --player N, counted from 0.');
    const game = await rulesOf(match);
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
