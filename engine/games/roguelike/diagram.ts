import { InputError, onLine } from '../../../formats/errors.ts';
import { quote, splitLines } from '../../../formats/text.ts';
import type { Game } from '../../game/game.ts';
import { isMonster, type RogueBoard, type RogueUnit, TYPE_NAMES, TYPES } from './board.ts';
import type { RogueEvent } from './events.ts';
import type { RogueRules } from './rules.ts';

const OBJECT = /^([a-z][a-z ]*?)\s+(\d{1,3})[\s,]+(\d{1,3})((?:\s+[a-z]+\s*=\s*\d{1,9})*)$/i;

type Figures = Partial<Record<'hp' | 'mp' | 'score' | 'bonus', number>>;

function write({ maze, units, mp, score, bonus }: RogueBoard): string {
  const objects = units.map(({ type, x, y, hp }) => {
    const figures = type === TYPES.hero ? ` hp=${hp} mp=${mp} score=${score} bonus=${bonus}` : '';
    return `${TYPE_NAMES[type]} ${x} ${y}${isMonster(type) ? ` hp=${hp}` : figures}`;
  });
  return [...maze, ...objects].join('\n');
}

function readObject(line: string, maze: readonly string[]): Pick<RogueUnit, 'type' | 'x' | 'y'> & Figures {
  const [, name = '', x, y, settings = ''] = OBJECT.exec(line) ?? [];
  const type = TYPE_NAMES.indexOf(name.toLowerCase().replace(/ +/g, ' '));
  if (type < 0)
    throw new InputError(
      `${quote(line)} is no row of the maze, and no object such as "orc 4 7 hp=20". Choose from ${TYPE_NAMES.join(', ')}.`,
    );
  if (maze[Number(y)]?.[Number(x)] !== '.') throw new InputError(`${x}, ${y} is not on the floor.`);
  const known = type === TYPES.hero ? ['hp', 'mp', 'score', 'bonus'] : isMonster(type) ? ['hp'] : [];
  const figures = [...settings.toLowerCase().matchAll(/([a-z]+)\s*=\s*(\d+)/g)].map(([, key = '', value]) => {
    if (!known.includes(key)) throw new InputError(`The ${TYPE_NAMES[type]} has no ${key}.`);
    return [key, Number(value)] as const;
  });
  return { type, x: Number(x), y: Number(y), ...Object.fromEntries(figures) };
}

function read(text: string, rules: RogueRules): { board: RogueBoard; unit: number } {
  const maze: string[] = [];
  const objects: ReturnType<typeof readObject>[] = [];
  for (const [index, written] of splitLines(text).entries()) {
    const line = written.replace(/\/\/.*/, '').trim();
    if (/^[.#]+$/.test(line)) maze.push(line);
    else if (line !== '') objects.push(onLine('case', index + 1, () => readObject(line, maze)));
  }
  const [hero, second] = objects.filter(({ type }) => type === TYPES.hero);
  if (!hero || second) throw new InputError('The board needs one hero, as in "hero 1 1 hp=40 mp=6".');
  const units = [...objects.filter((object) => object !== hero), hero].map(({ type, x, y, hp }, id) => {
    const usual = type === TYPES.hero ? rules.hero.hp : (rules.monsters[type]?.hp ?? 0);
    return { id, player: type === TYPES.hero ? 0 : null, x, y, hp: hp ?? usual, type };
  });
  const { mp = rules.hero.mp, score = rules.hero.score, bonus = 0 } = hero;
  const board = { width: maze[0]!.length, height: maze.length, maze, units, mp, score, bonus, outcome: null };
  return { board, unit: units.length - 1 };
}

/** The maze as in a map, and then each object by its name, with what it has left. */
export const rogueDiagram: Game<RogueRules, RogueBoard, RogueEvent>['diagram'] = { write, read };
