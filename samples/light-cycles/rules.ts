// Light cycles: two riders leave walls behind them, and whoever hits one first loses.
import { type Board, defineGame, type EventOf, InputError, Random, type Unit } from 'botreel';

const RULES = { width: 24, height: 16, turns: 200, firstAnswerMs: 1000, answerMs: 50 };
const STEPS = { UP: [0, -1], RIGHT: [1, 0], DOWN: [0, 1], LEFT: [-1, 0] } as const;
const DIRECTIONS = ['UP', 'RIGHT', 'DOWN', 'LEFT'] as const;
const EVENTS = {
  ride: { unit: 'unit', direction: DIRECTIONS },
  crash: { unit: 'unit', direction: DIRECTIONS },
} as const;

type Direction = (typeof DIRECTIONS)[number];
export type Cell = [x: number, y: number];
export type CycleRules = typeof RULES;
export type CycleEvent = EventOf<typeof EVENTS>;

/** A rider's id is its player, and its HP is 1 until it crashes. */
export interface Grid extends Board {
  units: (Unit & { hp: number; trail: Cell[] })[];
}

export function ahead([x, y]: Cell, direction: Direction): Cell {
  return [x + STEPS[direction][0], y + STEPS[direction][1]];
}

/** What a bot sees: `.` is free, `#` a wall, `@` its own rider and `E` the enemy. */
function rowsFor({ width, height, units }: Grid, player: number): string[] {
  const rows = Array.from({ length: height }, () => Array<string>(width).fill('.'));
  for (const rider of units) {
    for (const [x, y] of rider.trail) rows[y]![x] = '#';
    rows[rider.y]![rider.x] = rider.player === player ? '@' : 'E';
  }
  return rows.map((row) => row.join(''));
}

/** How many free cells the rider could still reach after going that way. */
function room(rows: string[], direction: Direction): number {
  const y = rows.findIndex((row) => row.includes('@'));
  const reached = new Set<string>();
  const queue = [ahead([rows[y]!.indexOf('@'), y], direction)];
  for (const cell of queue) {
    if (rows[cell[1]]?.[cell[0]] !== '.' || reached.has(cell.join())) continue;
    reached.add(cell.join());
    queue.push(...DIRECTIONS.map((next) => ahead(cell, next)));
  }
  return reached.size;
}

/** Keeps its heading while `isGood` says so, and otherwise turns to where there is most room. */
function rider(isGood: (own: number, best: number) => boolean): (rows: string[]) => string[] {
  let heading: Direction = 'UP';
  return (rows) => {
    const rooms = DIRECTIONS.map((direction) => room(rows, direction));
    const best = Math.max(...rooms);
    if (!isGood(rooms[DIRECTIONS.indexOf(heading)]!, best)) heading = DIRECTIONS[rooms.indexOf(best)]!;
    return [heading];
  };
}

function stats({ units }: Grid, player: number): Record<string, number> {
  return { length: units[player]!.trail.length };
}

export const lightCycles = defineGame<CycleRules, Grid, CycleEvent, string[]>({
  id: 'cycles',
  title: 'Light cycles',
  revision: 1,
  players: 2,
  rules: RULES,
  checkRules(rules) {
    const { width, height } = rules as CycleRules;
    if ([width, height].every((side) => Number.isInteger(side) && side >= 2 && side <= 100)) return;
    throw new InputError('The width and height must be whole numbers from 2 to 100.');
  },
  commands: DIRECTIONS,

  // What a replay needs: the events, and what each does to the board.
  phases: ['ride'],
  events: EVENTS,
  apply({ units }, { type, unit, direction }) {
    const moved = units[unit]!;
    if (type === 'crash') moved.hp = 0;
    else moved.trail.push(([moved.x, moved.y] = ahead([moved.x, moved.y], direction)));
  },
  describe: ({ type, unit, direction }) =>
    `Rider ${unit} ${type === 'ride' ? 'rides' : 'crashes going'} ${direction.toLowerCase()}`,
  nameUnit: ({ id }) => `rider ${id}`,
  drawText: (board) => rowsFor(board, 0).join('\n'),
  stats,

  // The rules.
  firstBoard({ width, height }, seed) {
    const random = new Random(seed);
    const [x, y] = [random.below(Math.floor(width / 2)), random.below(height)];
    const starts: Cell[] = [
      [x, y],
      [width - 1 - x, height - 1 - y],
    ];
    return {
      width,
      height,
      units: starts.map((cell, id) => ({ id, player: id, x: cell[0], y: cell[1], hp: 1, trail: [cell] })),
    };
  },
  playTurn(board, orders, emit) {
    const rows = rowsFor(board, 0);
    const goals = orders.map(({ unit, command }) =>
      ahead(board.units[unit]!.trail.at(-1)!, command as Direction),
    );
    const isHeadOn = goals[0]!.join() === goals[1]!.join();
    for (const { unit, command } of orders) {
      const [x, y] = goals[unit]!;
      emit({
        type: isHeadOn || rows[y]?.[x] !== '.' ? 'crash' : 'ride',
        phase: 0,
        unit,
        direction: command as Direction,
      });
    }
  },
  isOver: ({ units }) => units.some(({ hp }) => hp === 0),
  outcomes: { survivor: 'The other rider is out', draw: 'Neither outlasts the other' },
  judge(board, failures) {
    const scores = board.units.map(({ hp }, player) => (failures[player] ? -1 : hp));
    const winner = scores[0] === scores[1] ? null : scores.indexOf(Math.max(...scores));
    return {
      winner,
      outcome: winner === null ? 'draw' : 'survivor',
      scores,
      stats: [stats(board, 0), stats(board, 1)],
    };
  },

  // The bots, and the text that they read and write.
  view: rowsFor,
  protocol: {
    writeInput: (rows) => `${rows.length}\n${rows.join('\n')}\n`,
    readInput: (nextLine) => Array.from({ length: Number(nextLine()) }, nextLine),
    readLine(line) {
      const [word = '', ...message] = line.trim().split(' ');
      const command = word.toUpperCase();
      if (!Object.hasOwn(STEPS, command)) throw new InputError('Answer UP, RIGHT, DOWN or LEFT.');
      return [{ command, message: message.join(' ') }];
    },
  },
  bots: {
    straight: { summary: 'Turns only at a wall.', create: () => rider((own) => own > 0) },
    roomy: { summary: 'Heads for the most room.', create: () => rider((own, best) => own === best) },
  },
});
