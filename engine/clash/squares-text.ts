import { type ClashView, SIGHT, type Square, SQUARE_SIDE, squaresOf, TeamView } from './view.ts';

const LINE_FEED = 0x0a;
/** Up to here, a number with its sign and a space fits into one word of four bytes. */
const SHORT = 99;
const WORD = 4;

const spellings = Array.from({ length: 2 * SHORT + 1 }, (_, index) => `${index - SHORT} `);
const LENGTHS = Uint8Array.from(spellings, (text) => text.length);
const WORDS = Int32Array.from(spellings, (text) =>
  new DataView(new TextEncoder().encode(text.padEnd(WORD)).buffer).getInt32(0, true),
);
const decoder = new TextDecoder();
let scratch = new DataView(new ArrayBuffer(0));

function spell(square: Square): string {
  return square.map((hp, cell) => `${hp}${(cell + 1) % SQUARE_SIDE === 0 ? '\n' : ' '}`).join('');
}

/** Joining thousands of little strings takes longer than a simple bot takes to read them. */
function copyFromTable({ board, team, torus }: TeamView): string {
  const room = team.length * SQUARE_SIDE ** 2 * WORD;
  if (scratch.byteLength < room) scratch = new DataView(new ArrayBuffer(2 * room));
  const text = scratch;
  const squares = torus.squaresOf(SIGHT);
  let at = 0;
  for (let robot = 0; robot < team.length; robot++) {
    const cells = squares[team[robot]!]!;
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

export function writeSquares(view: ClashView): string {
  const isShort = view instanceof TeamView && view.board.every((hp) => Math.abs(hp) <= SHORT);
  return isShort ? copyFromTable(view) : squaresOf(view).map(spell).join('');
}
