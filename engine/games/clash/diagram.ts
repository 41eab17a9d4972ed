import { InputError } from '../../../formats/errors.ts';
import type { Game } from '../../game/game.ts';
import type { ClashBoard, ClashEvent } from './events.ts';
import { PLAYER_LETTERS } from './playback.ts';
import type { ClashRules } from './rules.ts';
import { readScenario } from './scenario.ts';

/** The name of the robot that a case is about. */
const MARK = 'this';

/** A case's board is a scenario's, in which one robot has a name. */
export const clashDiagram: Game<ClashRules, ClashBoard, ClashEvent>['diagram'] = {
  write({ width, height, units }, unit) {
    const rows = Array.from({ length: height }, () => Array<string>(width).fill('.'));
    for (const { id, player, x, y, hp } of units)
      rows[y]![x] = `${PLAYER_LETTERS[player]}${hp}${id === unit ? `:${MARK}` : ''}`;
    const widths = rows[0]!.map((_, x) => Math.max(3, ...rows.map((row) => row[x]!.length)));
    return rows
      .map((row) =>
        row
          .map((cell, x) => cell.padEnd(widths[x]!))
          .join(' ')
          .trimEnd(),
      )
      .join('\n');
  },

  read(text, rules) {
    const { board, names } = readScenario(text, rules);
    const unit = names.get(MARK);
    if (unit === undefined) throw new InputError(`Mark the robot that the case is about, as in A10:${MARK}.`);
    return { board, unit };
  },
};
