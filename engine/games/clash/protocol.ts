import { InputError } from '../../../formats/errors.ts';
import { parseNumbers } from '../../../formats/number-line.ts';
import { quote } from '../../../formats/text.ts';
import type { Directive, Protocol } from '../../game/game.ts';
import { COMMANDS, CommandTable, DIRECTIONS } from './commands.ts';
import type { ClashBoard, ClashEvent } from './events.ts';
import { type ClashView, SIGHT, type Square, SQUARE_SIDE, squaresOf, TeamView } from './view.ts';

const LINE_FEED = 0x0a;
/** Up to here, a number with its sign and a space fits into one word of four bytes. */
const SHORT = 99;
const WORD = 4;

const spellings = Array.from({ length: 2 * SHORT + 1 }, (_, index) => `${index - SHORT} `);
const LENGTHS = Uint8Array.from(spellings, (text) => text.length);
const padded = new DataView(
  new TextEncoder().encode(spellings.map((text) => text.padEnd(WORD)).join('')).buffer,
);
const WORDS = Int32Array.from(spellings, (_, index) => padded.getInt32(index * WORD, true));
const decoder = new TextDecoder();
let scratch = new DataView(new ArrayBuffer(0));

function spell(square: Square): string {
  return Array.from(square, (hp, cell) => `${hp}${(cell + 1) % SQUARE_SIDE === 0 ? '\n' : ' '}`).join('');
}

/** Joining thousands of little strings takes longer than a simple bot takes to read them. */
function copyFromTable({ team, torus }: TeamView, board: readonly number[]): string {
  const room = team.length * SQUARE_SIDE ** 2 * WORD;
  if (scratch.byteLength < room) scratch = new DataView(new ArrayBuffer(2 * room));
  const text = scratch;
  const squares = torus.squaresOf(SIGHT);
  let at = 0;
  for (let robot = 0; robot < team.length; robot++) {
    const cells = squares[team[robot]!.cell]!;
    for (let row = 0; row < cells.length; row += SQUARE_SIDE) {
      for (let place = row; place < row + SQUARE_SIDE; place++) {
        const entry = board[cells[place]!]! + SHORT;
        text.setInt32(at, WORDS[entry]!, true);
        at += LENGTHS[entry]!;
      }
      text.setUint8(at - 1, LINE_FEED);
    }
  }
  return decoder.decode(new Uint8Array(text.buffer, 0, at));
}

/** A view that somebody has wrapped may show other things than the field has. */
function isRefereesOwn(view: ClashView): view is TeamView {
  return (
    view instanceof TeamView && view.square === TeamView.prototype.square && view.count === view.team.length
  );
}

function isShort(hp: number): boolean {
  return Number.isInteger(hp) && Math.abs(hp) <= SHORT;
}

function writeSquares(view: ClashView): string {
  if (isRefereesOwn(view)) {
    const board = view.board();
    if (board.every(isShort)) return copyFromTable(view, board);
  }
  return squaresOf(view).map(spell).join('');
}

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
