import { InputError } from '../../../formats/errors.ts';
import type { Playback } from '../../game/game.ts';
import { removeUnit, unitOn } from '../../game/units.ts';
import {
  ATTACK_NAMES,
  checkBoard,
  heroOf,
  isMonster,
  type RogueBoard,
  type RogueUnit,
  TYPE_NAMES,
  TYPES,
} from './board.ts';
import { type Refusal, ROGUE_EVENTS, type RogueEvent } from './events.ts';
import { STEPS } from './maze.ts';
import { findMoments } from './moments.ts';
import { checkRules, type RogueRules } from './rules.ts';

function removeEntity(board: RogueBoard, id: number): void {
  if (id === heroOf(board).id) throw new InputError('the hero cannot leave the board.');
  removeUnit(board, id);
}

function apply(board: RogueBoard, event: RogueEvent): void {
  const hero = heroOf(board);
  if ('unit' in event) unitOn(board, event.unit);
  if (event.type === 'step') {
    hero.x += STEPS[event.direction].x;
    hero.y += STEPS[event.direction].y;
    if (board.maze[hero.y]?.[hero.x] !== '.') throw new InputError('the hero steps into a wall.');
  } else if (event.type === 'attack' || event.type === 'hit') {
    const target = unitOn(board, event.target);
    target.hp = Math.max(0, target.hp - event.damage);
    if (event.type === 'attack') board.mp -= event.cost;
  } else if (event.type === 'kill') {
    removeEntity(board, event.target);
  } else if (event.type === 'pickup') {
    removeEntity(board, event.potion);
    if (event.kind === 'health') hero.hp += event.amount;
    else board[({ magic: 'mp', damage: 'bonus', score: 'score' } as const)[event.kind]] += event.amount;
  } else if (event.type === 'toll') {
    board.score = Math.max(0, board.score - event.amount);
  } else if (event.type === 'end') {
    board.outcome = event.outcome;
  }
}

export function nameUnit({ id, type }: RogueUnit): string {
  return type === TYPES.hero ? 'the hero' : `${TYPE_NAMES[type]} ${id}`;
}

export const REFUSAL_WORDS: Readonly<Record<Refusal, string>> = {
  'off-map': 'the cell is off the map',
  wall: 'the cell is a wall',
  'no-way': 'no way leads there',
  'no-such-attack': 'there is no such attack',
  'no-monster': 'no monster is there',
  'out-of-range': 'the monster is out of range',
  'no-mp': 'the hero has too little MP',
};

export const GAIN_WORDS = { health: 'HP', magic: 'MP', damage: 'damage', score: 'score' };

const ENDINGS = {
  escaped: 'escapes',
  died: 'dies',
  'out-of-score': 'runs out of score',
  'out-of-turns': 'runs out of turns',
};

function describe(event: RogueEvent, board: RogueBoard): string {
  const name = (id: number): string => nameUnit(unitOn(board, id));
  switch (event.type) {
    case 'step': {
      const { x, y } = heroOf(board);
      const step = STEPS[event.direction];
      return `The hero steps ${event.direction} to ${x + step.x}, ${y + step.y}`;
    }
    case 'wait':
      return 'The hero waits';
    case 'attack': {
      const blocked = event.cause === 'blocked' ? ', which is in the way,' : '';
      const cost = event.cost > 0 ? ` and spends ${event.cost} MP` : '';
      return `The hero's ${ATTACK_NAMES[event.attack]} hits ${name(event.target)}${blocked} for ${event.damage}${cost}`;
    }
    case 'kill':
      return `The hero kills ${name(event.target)}`;
    case 'refusal':
      return `The order is refused: ${REFUSAL_WORDS[event.reason]}`;
    case 'hit':
      return `The hero takes ${event.damage} from ${name(event.unit)}`;
    case 'pickup':
      return `The hero picks up ${name(event.potion)}: +${event.amount} ${GAIN_WORDS[event.kind]}`;
    case 'toll':
      return `The turn costs ${event.amount}`;
    case 'end':
      return `The hero ${ENDINGS[event.outcome]}`;
  }
}

/** By type. */
const SYMBOLS = '@123456>HMD$';

function drawText(board: RogueBoard): string {
  const { width, maze, units, mp, score } = board;
  const hero = heroOf(board);
  const rows = maze.map((row) => row.split(''));
  for (const { x, y, type } of units) rows[y]![x] = SYMBOLS[type]!;
  const ruler = Array.from({ length: Math.ceil(width / 5) }, (_, mark) => String(mark * 5).padEnd(10));
  const hp = units
    .filter(({ type }) => isMonster(type))
    .map((unit) => `${nameUnit(unit)} at ${unit.x}, ${unit.y} has ${unit.hp} HP`);
  return [
    `   ${ruler.join('').trimEnd()}`,
    ...rows.map((row, y) => `${String(y).padStart(2)} ${row.join(' ')}`),
    '@ is the hero, > an exit, 1 to 6 a monster; H, M, D and $ are health, magic, damage and score potions.',
    `The hero at ${hero.x}, ${hero.y} has ${hero.hp} HP, ${mp} MP and a score of ${score}`,
    ...hp,
  ].join('\n');
}

export const roguelikePlayback: Playback<RogueRules, RogueBoard, RogueEvent> = {
  id: 'roguelike',
  builtInId: 'roguelike',
  title: 'Roguelike',
  revision: 1,
  players: 1,
  continuous: false,
  phases: ['hero', 'monsters', 'pickup'],
  events: ROGUE_EVENTS,
  outcomes: {
    escaped: 'Escaped',
    died: 'Died',
    'out-of-score': 'Out of score',
    'out-of-turns': 'Out of turns',
    timeout: 'Timed out',
    'invalid-command': 'Invalid command',
    crashed: 'Crashed',
  },
  checkRules,
  checkBoard,
  apply,
  describe,
  drawText,
  nameUnit,
  stats: (board) => ({ score: board.score, hp: heroOf(board).hp, mp: board.mp }),
  moments: findMoments,
};
