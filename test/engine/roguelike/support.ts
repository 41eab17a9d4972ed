import { playMatch } from '../../../engine/match/play.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';

const SYMBOLS = '@123456>HMD$';

/** A full map from a sketch of its top left corner, in the symbols of the text board. */
export function sketch(...rows: string[]) {
  const maze = Array.from({ length: 20 }, (_, y) => (rows[y] ?? '').replace(/[^#]/g, '.').padEnd(30, '#'));
  const objects = rows.flatMap((row, y) =>
    row
      .split('')
      .flatMap((symbol, x) => (SYMBOLS.includes(symbol) ? `${SYMBOLS.indexOf(symbol)} ${x} ${y}` : [])),
  );
  return [...maze, ...objects, ''].join('\n');
}

/** A bot that gives these lines in turn, and then the last one for ever. It keeps what it was sent. */
export function recordedBot(...lines: string[]) {
  const inputs: string[] = [];
  const ask = (question) => ({ lines: [lines[inputs.push(question.input()) - 1] ?? lines.at(-1)] });
  return { name: 'recordedBot', inputs, start: () => ({ ask }) };
}

export function play(bot, stage: string, rules?: object) {
  return playMatch({ game: roguelike, bots: [bot], stage, rules }).finish();
}
