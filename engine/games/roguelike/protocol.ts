import { InputError } from '../../../formats/errors.ts';
import { parseNumbers } from '../../../formats/number-line.ts';
import { quote } from '../../../formats/text.ts';
import type { Protocol } from '../../game/game.ts';
import { heroOf, type Point, type RogueBoard } from './board.ts';
import type { RogueEvent } from './events.ts';
import { goesOn, readPlan } from './orders.ts';

export interface Entity extends Point {
  id: number;
  type: number;
  /** A monster's HP, a potion's amount, or 0 for an exit. */
  value: number;
}

/** All that the protocol tells a bot. */
export interface RogueView {
  maze: readonly string[];
  startScore: number;
  hero: Point & { hp: number; mp: number };
  /** By attack id, with damage potions included. */
  damages: number[];
  entities: Entity[];
}

const ATTACK_COUNT = 4;

function naturalsIn(line: string, count: number): number[] {
  return parseNumbers(line, count, 0);
}

function readOpening(nextLine: () => string): Pick<RogueView, 'maze' | 'startScore'> {
  const maze: string[] = [];
  let line = nextLine().trim();
  for (; /^[.#]+$/.test(line); line = nextLine().trim()) maze.push(line);
  if (maze.length === 0) throw new InputError(`The input should start with the maze, not ${quote(line)}.`);
  return { maze, startScore: naturalsIn(line, 1)[0]! };
}

export const rogueProtocol: Protocol<RogueBoard, RogueEvent, RogueView> = {
  writeInput({ maze, startScore, hero, damages, entities }, first) {
    return [
      ...(first ? [...maze, startScore] : []),
      `${hero.hp} ${hero.mp} ${hero.x} ${hero.y}`,
      ...damages.map((damage, id) => `${id} ${damage}`),
      entities.length,
      ...entities.map(({ id, type, x, y, value }) => `${id} ${type} ${x} ${y} ${value}`),
      '',
    ].join('\n');
  },

  readInput(nextLine, previous) {
    const { maze, startScore } = previous ?? readOpening(nextLine);
    const [hp = 0, mp = 0, x = 0, y = 0] = naturalsIn(nextLine(), 4);
    const damages = Array.from({ length: ATTACK_COUNT }, () => naturalsIn(nextLine(), 2)[1]!);
    const [count = 0] = naturalsIn(nextLine(), 1);
    const entities: Entity[] = [];
    while (entities.length < count) {
      const [id = 0, type = 0, x = 0, y = 0, value = 0] = naturalsIn(nextLine(), 5);
      entities.push({ id, type, x, y, value });
    }
    return { maze, startScore, hero: { x, y, hp, mp }, damages, entities };
  },

  readLine: readPlan,

  lasts: (command, board, events) => goesOn(command, heroOf(board), events),
};
