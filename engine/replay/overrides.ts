import { InputError } from '../../formats/errors.ts';
import type { Turn } from '../../formats/replay/model.ts';
import { quote } from '../../formats/text.ts';
import type { Game } from '../game/game.ts';
import { Stepper } from '../match/stepper.ts';
import { isUnitId, orderNumber } from '../game/units.ts';

/** Begins the turn, and refuses a user's line for a unit that takes none on it, or that the game would not take from a bot. */
export function beginWithOverrides(
  game: Game,
  stepper: Stepper,
  recorded: Turn | undefined,
  lines: ReadonlyMap<number, string>,
): void {
  const { position } = stepper;
  if (stepper.over && lines.size > 0)
    throw new InputError(`The match is over after turn ${position}, so there is no next command to change.`);
  const movers = stepper.over ? [] : stepper.begin(recorded);
  for (const [unit, line] of lines) {
    const player = movers.findIndex((ids) => ids?.includes(unit));
    const who = `${isUnitId(unit) ? 'unit' : 'player'} ${orderNumber(unit)}`;
    if (player < 0) {
      const problem = isUnitId(unit) ? `No player has a ${who} to command` : `It is not the move of ${who}`;
      const choices = movers.flatMap((ids) => ids ?? []).sort((a, b) => orderNumber(a) - orderNumber(b));
      throw new InputError(
        `${problem} after turn ${position}. Choose from ${choices.map(orderNumber).join(', ')}.`,
      );
    }
    try {
      const objection = stepper.objection(player, {
        unit,
        command: game.protocol.readLine(line)[0]!.command,
      });
      if (objection !== undefined) throw new InputError(objection);
    } catch (error) {
      if (error instanceof InputError)
        error.message = `${quote(line)} is no command for ${who}. ${error.message}`;
      throw error;
    }
  }
}
