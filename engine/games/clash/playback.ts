import { InputError } from '../../../formats/errors.ts';
import type { Playback } from '../../game/game.ts';
import { removeUnit, unitOn } from '../../game/units.ts';
import { STEPS } from './commands.ts';
import { CLASH_EVENTS, type ClashBoard, type ClashEvent } from './events.ts';
import { clashMoments } from './moments.ts';
import { checkRules, type ClashRules } from './rules.ts';
import { wrap } from './torus.ts';
import { SIGHT, SQUARE_SIDE } from './view.ts';

function apply(board: ClashBoard, event: ClashEvent): void {
  if (event.type === 'spawn') {
    const { unit: id, player, x, y, hp } = event;
    if (board.units.some((robot) => robot.x === x && robot.y === y)) {
      throw new InputError(`robot ${id} spawns on a cell that is taken.`);
    }
    board.units.push({ id, player, x, y, hp });
    return;
  }
  const robot = unitOn(board, event.unit);
  if (event.type === 'move') {
    robot.x = wrap(robot.x + STEPS[event.direction].dx, board.width);
    robot.y = wrap(robot.y + STEPS[event.direction].dy, board.height);
  } else if (event.type === 'damage') {
    robot.hp -= event.amount;
  } else if (event.type === 'death') {
    removeUnit(board, event.unit);
  }
}

const COLLISIONS = {
  occupied: 'which stands there',
  contested: 'which wants the same cell',
  swap: 'head-on',
};
const HITS = { collision: 'a collision with', attack: 'an attack by', explosion: 'the blast of' };

function describe(event: ClashEvent): string {
  const robot = `Robot ${event.unit}`;
  switch (event.type) {
    case 'spawn':
      return `${robot} spawns at ${event.x}, ${event.y}`;
    case 'guard':
      return `${robot} guards`;
    case 'move':
      return `${robot} moves ${event.direction.toLowerCase()}`;
    case 'collision':
      return `${robot} cannot move ${event.direction.toLowerCase()}: blocked by robot ${event.by}, ${COLLISIONS[event.cause]}`;
    case 'attack':
      return `${robot} attacks ${event.direction.toLowerCase()} and hits ${event.target === null ? 'nothing' : `robot ${event.target}`}`;
    case 'explosion':
      return `${robot} explodes`;
    case 'damage': {
      const guard = event.absorbed > 0 ? ` (its guard absorbs ${event.absorbed})` : '';
      return `${robot} takes ${event.amount} from ${HITS[event.cause]} robot ${event.by}${guard}`;
    }
    case 'death':
      if (event.cause === 'selfdestruction') return `${robot} is destroyed by its own blast`;
      return `${robot} is destroyed by ${HITS[event.cause]} robot ${event.by}`;
  }
}

/** That an attack into the fog hits nothing would tell that the cell is empty. */
function hideEvent(event: ClashEvent, _player: number, board: ClashBoard): ClashEvent | null {
  const robot = board.units.find(({ id }) => id === event.unit);
  if (event.type !== 'attack' || !robot) return event;
  const { dx, dy } = STEPS[event.direction];
  return board.knownCells![wrap(robot.y + dy, board.height)]![wrap(robot.x + dx, board.width)] === '.'
    ? event
    : null;
}

/** The letters that stand for the players in text boards. */
export const PLAYER_LETTERS = 'AB';

function drawText({ width, height, units }: ClashBoard): string {
  const rows = Array.from({ length: height }, () => Array<string>(width).fill('.'));
  for (const { x, y, player, hp } of units) rows[y]![x] = `${PLAYER_LETTERS[player]}${hp}`;
  const cellWidth = Math.max(3, ...rows.flat().map((cell) => cell.length));
  const line = (label: string | number, cells: (string | number)[]): string =>
    [String(label).padStart(2), ...cells.map((cell) => String(cell).padStart(cellWidth))].join(' ');
  const legend = 'A is player 0 and B is player 1, each with its HP.';
  return [line('', [...rows[0]!.keys()]), ...rows.map((row, y) => line(y, row)), legend].join('\n');
}

export const clashPlayback: Playback<ClashRules, ClashBoard, ClashEvent> = {
  id: 'clash',
  builtInId: 'clash',
  title: 'Clash of Bots',
  revision: 1,
  players: 2,
  continuous: false,
  wraps: true,
  phases: ['guard', 'move', 'attack', 'explode'],
  events: CLASH_EVENTS,
  outcomes: {
    'more-robots': 'More robots',
    'more-hp': 'As many robots, and more HP',
    draw: 'As many robots, and as much HP',
    disqualification: 'Disqualification',
  },
  checkRules,
  apply,
  describe,
  drawText,
  moments: clashMoments,
  sight: ({ x, y }, { width, height }) =>
    Array.from({ length: SQUARE_SIDE ** 2 }, (_, index) => ({
      x: wrap(x + (index % SQUARE_SIDE) - SIGHT, width),
      y: wrap(y + Math.floor(index / SQUARE_SIDE) - SIGHT, height),
    })),
  hideEvent,
  nameUnit: ({ id }) => `robot ${id}`,
  stats({ units }, player) {
    const team = units.filter((robot) => robot.player === player);
    return { robots: team.length, hp: team.reduce((sum, { hp }) => sum + hp, 0) };
  },
};
