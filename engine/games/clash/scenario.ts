import { InputError, TextError } from '../../../formats/errors.ts';
import { LIMITS } from '../../../formats/limits.ts';
import { describeInvisible, quote, splitLines } from '../../../formats/text.ts';
import type { Game, Stage } from '../../game/game.ts';
import type { ClashBoard, ClashEvent, ClashRobot } from './events.ts';
import { PLAYER_LETTERS } from './playback.ts';
import { clashProtocol } from './protocol.ts';
import type { ClashRules } from './rules.ts';

/** A team's letter, then perhaps its HP, then perhaps a name: `A`, `B4`, `A:scout`. */
const CELL = new RegExp(`^([${PLAYER_LETTERS}])([1-9]\\d{0,2})?(?::([\\p{L}\\d_-]+))?$`, 'iu');
const MIN_SIDE = 3;

class ScenarioReader {
  title: string | undefined;
  readonly script: Map<number, string>[] = [];
  readonly units: ClashRobot[] = [];
  width = 0;
  height = 0;
  readonly names = new Map<string, number>();

  constructor(private readonly rules: ClashRules) {}

  read(line: string): void {
    const [, keyword, rest = ''] = /^(title|turn)(?:\s*\d+)?\s*:\s*(.*)$/i.exec(line) ?? [];
    const cells = line.split(/[\s,;]+/).filter(Boolean);
    const isRow = cells.some((cell) => cell === '.') || cells.every((cell) => CELL.test(cell));
    if (keyword?.toLowerCase() === 'turn') this.readTurn(rest);
    else if (keyword) this.title = rest;
    else if (this.script.length > 0) throw new InputError(`${quote(line)} should start with "turn:".`);
    else if (isRow || this.height > 0) this.readRow(cells);
    else if (/^[.ab\d]+$/i.test(line) && line.includes('.'))
      throw new InputError('Put spaces between the cells of a row.');
    else this.title ??= line;
  }

  private readRow(cells: string[]): void {
    if (cells.length === 0) return;
    if (this.height > 0 && cells.length !== this.width) {
      throw new InputError(`This row has ${cells.length} cells, but the first has ${this.width}.`);
    }
    if (Math.max(cells.length, this.height + 1) > LIMITS.boardSide) {
      throw new InputError(`A board has at most ${LIMITS.boardSide} cells each way.`);
    }
    cells.forEach((cell, x) => {
      if (cell === '.') return;
      const [, letter, hp, name] = CELL.exec(cell) ?? [];
      if (!letter)
        throw new InputError(`${quote(cell)} is no cell. Write ".", or a robot such as A, B4 or A:scout.`);
      if (name && this.names.has(name.toLowerCase()))
        throw new InputError(`Two robots are called ${quote(name)}.`);
      const id = this.units.length;
      if (name) this.names.set(name.toLowerCase(), id);
      const player = PLAYER_LETTERS.indexOf(letter.toUpperCase());
      this.units.push({ id, player, x, y: this.height, hp: hp ? Number(hp) : this.rules.robotHp });
    });
    this.width = cells.length;
    this.height++;
  }

  private readTurn(text: string): void {
    const commands = new Map<number, string>();
    for (const part of text.split(/[;,]/)) {
      const [who = '', ...words] = part.trim().split(/\s+/);
      if (who === '') continue;
      const id =
        this.names.get(who.toLowerCase()) ?? (/^\d+$/.test(who) ? this.units[Number(who)]?.id : undefined);
      if (id === undefined) {
        throw new InputError(
          `There is no robot ${quote(who)}. Give its name, or its number in reading order from 0.`,
        );
      }
      if (commands.has(id)) throw new InputError(`Robot ${who} has two commands on one turn.`);
      clashProtocol.readLine(words.join(' '));
      commands.set(id, words.join(' '));
    }
    this.script.push(commands);
  }
}

/** A small board as text, and a `turn:` line of commands for each turn. With those, the match lasts that long. */
export function readScenario(
  text: string,
  rules: ClashRules,
): Stage<ClashRules, ClashBoard> & { names: ReadonlyMap<string, number> } {
  const reader = new ScenarioReader(rules);
  splitLines(text).forEach((written, index) => {
    const line = (/^\s*title\s*:/i.test(written) ? written : written.replace(/(^|\s)(\/\/|#).*/s, '')).trim();
    try {
      if (line !== '') reader.read(line);
    } catch (error) {
      const invisible = describeInvisible(written);
      const hint = invisible ? ` The line has an invisible character: ${invisible}.` : '';
      throw error instanceof InputError
        ? new TextError('scenario', { line: index + 1 }, error.message + hint)
        : error;
    }
  });
  const { width, height, units, script, title, names } = reader;
  if (width < MIN_SIDE || height < MIN_SIDE) {
    throw new InputError(
      `A scenario needs a board of at least ${MIN_SIDE} by ${MIN_SIDE} cells, such as ". A ." in each row.`,
    );
  }
  const length = script.length > 0 && { turns: script.length };
  return {
    board: { width, height, units },
    title,
    script,
    names,
    rules: { width, height, spawnRounds: 0, ...length },
  };
}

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
