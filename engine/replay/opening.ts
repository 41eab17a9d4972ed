import { InputError } from '../../formats/errors.ts';
import type { Replay } from '../../formats/replay/model.ts';
import type { Game } from '../game.ts';
import { firstPosition } from './boards.ts';
import { verifyReplay } from './verify.ts';

/** A replay up to a position, for a branch to go on from. The rules must agree with it that far. */
export function verifiedOpening(
  game: Game,
  replay: Replay,
  position: number,
  purpose: 'forked' | 'changed',
): Replay {
  const captions = replay.header.captions?.filter(({ to }) => to <= position);
  const header = { ...replay.header, ...(captions && { captions }) };
  const opening = { header, turns: replay.turns.slice(0, position - firstPosition(replay)), result: null };
  const disagreement = verifyReplay(game, opening);
  if (disagreement) throw new InputError(`${disagreement.text} It cannot be ${purpose} past that.`);
  return opening;
}
