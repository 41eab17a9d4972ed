import { InputError } from '../../../formats/errors.ts';
import { parseNumbers } from '../../../formats/number-line.ts';
import { quote } from '../../../formats/text.ts';
import type { Directive, Protocol } from '../../game/game.ts';
import { COMMANDS, CommandTable, DIRECTIONS } from './commands.ts';
import type { ClashBoard, ClashEvent } from './events.ts';
import { writeSquares } from './squares-text.ts';
import { type ClashView, type Square, SQUARE_SIDE } from './view.ts';

const PLAIN_LINES = new CommandTable((command): readonly Directive[] => [{ command }]);
const LINE = new RegExp(`^(${COMMANDS.join('|')})(?: (.*))?$`, 'is');

/** CodinGame is this strict too, so a bot that passes here passes there. */
function explain(line: string): string {
  if (line.trim() === '') return 'It is empty, and every robot needs a command.';
  if (/^\s/.test(line)) return 'A command must not start with a space.';
  const [verb = '', direction] = line.split(/\s+/);
  const directions = DIRECTIONS.join(', ');
  if (LINE.test(line.replace(/\s+/g, ' '))) return 'Words must be separated by exactly one space.';
  if (!/^(MOVE|ATTACK)$/i.test(verb)) {
    return `${quote(verb, 30)} is not GUARD, MOVE, ATTACK or SELFDESTRUCTION. Debug output belongs on stderr.`;
  }
  if (!direction) return `${verb.toUpperCase()} needs a direction: ${directions}.`;
  return `${quote(direction, 30)} is not one of ${directions}.`;
}

export const clashProtocol: Protocol<ClashBoard, ClashEvent, ClashView> = {
  writeInput(view) {
    return `${view.count}\n${writeSquares(view)}`;
  },

  readInput(nextLine) {
    const readNumbers = (count: number): number[] => parseNumbers(nextLine(), count);
    const squares: Square[] = [];
    const [count = 0] = readNumbers(1);
    while (squares.length < count) {
      squares.push(Array.from({ length: SQUARE_SIDE }, () => readNumbers(SQUARE_SIDE)).flat());
    }
    return { count: squares.length, square: (robot) => squares[robot]! };
  },

  readLine(line) {
    const plain = PLAIN_LINES.get(line);
    if (plain) return plain;
    const [, words, message] = LINE.exec(line) ?? [];
    if (!words) throw new InputError(explain(line));
    const command = words.toUpperCase();
    return [message ? { command, message } : { command }];
  },
};
