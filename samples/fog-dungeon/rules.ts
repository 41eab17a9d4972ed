// The rules of Fog Dungeon: what can be seen, what the hero's commands do, and how monsters hunt.
import type { Board, DungeonMap, EventOf, Unit } from 'botreel';

export const RULES = {
  turns: 400,
  firstAnswerMs: 1000,
  answerMs: 50,
  width: 30,
  height: 20,
  /** Of the map that a seed makes: easy, medium or hard. */
  difficulty: 'easy',
  /** How far the hero's torch reaches. */
  torch: 5,
};

export const HERO = { hp: 100, mp: 12, swing: 7, fireball: 12, fireballCost: 4 };

/** By the type in a map file. */
export const KINDS = [
  'hero',
  'slime',
  'orc',
  'archer',
  'bat',
  'wraith',
  'dragon',
  'exit',
  'health',
  'magic',
  'power',
  'gold',
] as const;
export type Kind = (typeof KINDS)[number];

/** One that `smashes` marks 3 by 3 cells, and hits all that is on them a turn later. One that is slow rests on odd turns. */
export const MONSTERS: Partial<
  Record<Kind, { hp: number; eyes: number; reach: number; damage: number; smashes?: true; isSlow?: true }>
> = {
  slime: { hp: 14, eyes: 3, reach: 1, damage: 4, isSlow: true },
  orc: { hp: 20, eyes: 4, reach: 1, damage: 16, smashes: true },
  archer: { hp: 10, eyes: 5, reach: 3, damage: 4 },
  bat: { hp: 7, eyes: 6, reach: 1, damage: 3 },
  wraith: { hp: 26, eyes: 5, reach: 1, damage: 7 },
  dragon: { hp: 45, eyes: 5, reach: 3, damage: 24, smashes: true, isSlow: true },
};

export const EVENTS = {
  step: { unit: 'unit', x: 'int', y: 'int' },
  take: { unit: 'unit', item: 'unit' },
  /** An attack on the 3 by 3 cells around `x`, `y`. */
  blast: { unit: 'unit', x: 'int', y: 'int', how: ['swing', 'fireball', 'smash'] },
  strike: { unit: 'unit', target: 'unit' },
  hurt: { unit: 'unit', amount: 'int' },
  fall: { unit: 'unit' },
  spot: { unit: 'unit', x: 'int', y: 'int' },
  rest: { unit: 'unit' },
  aim: { unit: 'unit', x: 'int', y: 'int' },
} as const;

export type Cell = { x: number; y: number };
export type DungeonEvent = EventOf<typeof EVENTS>;
type Emit = (event: DungeonEvent) => void;

export interface Thing extends Unit {
  kind: Kind;
  /** Where a monster last saw the hero. Without it, it sleeps. */
  goal?: Cell;
  /** The middle of the cells that it will smash. */
  aim?: Cell;
}

export interface Dungeon extends Board {
  /** Rows of `.` and `#`. */
  maze: string[];
  /** The same, with `?` where the torch has not been. */
  explored: string[];
  /** The hero is the first, and stays even when dead. */
  units: Thing[];
  mp: number;
  power: number;
  score: number;
}

export const STEPS: Record<string, Cell> = {
  'MOVE UP': { x: 0, y: -1 },
  'MOVE RIGHT': { x: 1, y: 0 },
  'MOVE DOWN': { x: 0, y: 1 },
  'MOVE LEFT': { x: -1, y: 0 },
};

export const plus = (a: Cell, b: Cell): Cell => ({ x: a.x + b.x, y: a.y + b.y });
export const isAt = (a: Cell, b: Cell): boolean => a.x === b.x && a.y === b.y;
export const stepsApart = (a: Cell, b: Cell): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
export const isInBlast = (a: Cell, b: Cell): boolean => Math.abs(a.x - b.x) <= 1 && Math.abs(a.y - b.y) <= 1;
export const isFloor = (maze: string[], { x, y }: Cell): boolean => maze[y]?.[x] === '.';
const WAYS = Object.values(STEPS);
export const neighbours = (cell: Cell): Cell[] => WAYS.map((step) => plus(cell, step));

function square(middle: Cell, radius: number): Cell[] {
  const cells: Cell[] = [];
  for (let y = -radius; y <= radius; y++)
    for (let x = -radius; x <= radius; x++) cells.push(plus(middle, { x, y }));
  return cells;
}

export function cellsOf(maze: string[]): Cell[] {
  return maze.flatMap((row, y) => Array.from(row, (_, x) => ({ x, y })));
}

/** Within a radius, along a straight line that no wall cuts. If one sees the other, the reverse holds too. */
export function canSee(maze: string[], from: Cell, to: Cell, radius: number): boolean {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (dx * dx + dy * dy > radius * (radius + 1)) return false;
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  for (let step = 1; step < length; step++) {
    const [x, y] = [from.x + (dx * step) / length, from.y + (dy * step) / length];
    // A line that runs between two cells needs only one of them.
    const sides = [-0.01, 0.01].map((aside) => ({ x: Math.round(x + aside), y: Math.round(y + aside) }));
    if (!sides.some((cell) => isFloor(maze, cell))) return false;
  }
  return true;
}

/** The floor that a torch lights, and the walls around it. */
export function litCells(maze: string[], from: Cell, radius: number): Cell[] {
  const lit = new Map<number, Cell>();
  for (const cell of square(from, radius)) {
    if (!isFloor(maze, cell) || !canSee(maze, from, cell, radius)) continue;
    for (const near of square(cell, 1))
      if (isAt(near, cell) || maze[near.y]?.[near.x] === '#')
        lit.set(near.y * maze[0]!.length + near.x, near);
  }
  return [...lit.values()];
}

/** For each cell, by row, the steps to the nearest goal. */
export function stepsTo(maze: string[], goals: Cell[]): number[][] {
  const steps = maze.map((row) => Array<number>(row.length).fill(Infinity));
  const queue = [...goals];
  for (const { x, y } of goals) steps[y]![x] = 0;
  for (const cell of queue)
    for (const next of neighbours(cell)) {
      if (!isFloor(maze, next) || steps[next.y]![next.x] !== Infinity) continue;
      steps[next.y]![next.x] = steps[cell.y]![cell.x]! + 1;
      queue.push(next);
    }
  return steps;
}

function explore(board: Dungeon, torch: number): void {
  const rows = board.explored.map((row) => row.split(''));
  for (const { x, y } of litCells(board.maze, board.units[0]!, torch)) rows[y]![x] = board.maze[y]![x]!;
  board.explored = rows.map((row) => row.join(''));
}

export function createDungeon({ maze, objects }: DungeonMap, { torch }: typeof RULES): Dungeon {
  const units = objects
    .toSorted((a, b) => Number(b.type === 0) - Number(a.type === 0))
    .map(({ type, x, y }, id): Thing => {
      const kind = KINDS[type]!;
      const hp = kind === 'hero' ? HERO.hp : MONSTERS[kind]?.hp;
      return { id, player: kind === 'hero' ? 0 : null, x, y, kind, ...(hp && { hp }) };
    });
  const explored = maze.map((row) => '?'.repeat(row.length));
  const [width, height] = [maze[0]!.length, maze.length];
  const board = { width, height, units, maze, explored, mp: HERO.mp, power: 0, score: 0 };
  explore(board, torch);
  return board;
}

export function thingOn({ units }: Dungeon, id: number): Thing {
  const thing = units.find((unit) => unit.id === id);
  if (!thing) throw new Error(`unit ${id} is not on the board.`);
  return thing;
}

export function apply(board: Dungeon, event: DungeonEvent, { torch }: typeof RULES): void {
  const thing = thingOn(board, event.unit);
  if (event.type === 'step') {
    Object.assign(thing, { x: event.x, y: event.y });
    if (thing.kind === 'hero') explore(board, torch);
  } else if (event.type === 'take') {
    const item = thingOn(board, event.item);
    board.units.splice(board.units.indexOf(item), 1);
    if (item.kind === 'health') thing.hp = Math.min(HERO.hp, thing.hp! + 30);
    if (item.kind === 'magic') board.mp += 8;
    if (item.kind === 'power') board.power += 3;
    if (item.kind === 'gold') board.score += 100;
  } else if (event.type === 'blast') {
    if (event.how === 'fireball') board.mp -= HERO.fireballCost;
    // A smash leaves a monster dazed, so it has to spot the hero anew.
    delete thing.aim;
    delete thing.goal;
  } else if (event.type === 'hurt') thing.hp = Math.max(0, thing.hp! - event.amount);
  else if (event.type === 'spot') thing.goal = { x: event.x, y: event.y };
  else if (event.type === 'aim') thing.aim = { x: event.x, y: event.y };
  else if (event.type === 'rest') delete thing.goal;
  else if (event.type === 'fall' && thing.kind !== 'hero') board.units.splice(board.units.indexOf(thing), 1);
}

export function hasEscaped({ units: [hero, ...others] }: Dungeon): boolean {
  return others.some((thing) => thing.kind === 'exit' && isAt(thing, hero!));
}

export function isOver(board: Dungeon): boolean {
  return board.units[0]!.hp === 0 || hasEscaped(board);
}

/** Where a command leaves the hero. A wall or a monster stops a move. */
export function destination(maze: string[], things: readonly Thing[], hero: Cell, command: string): Cell {
  const to = plus(hero, STEPS[command] ?? { x: 0, y: 0 });
  return isFloor(maze, to) && !things.some((thing) => thing.hp && isAt(thing, to)) ? to : hero;
}

export function targetOf(command: string): Cell | undefined {
  const [word, x, y] = command.split(' ');
  return word === 'FIREBALL' ? { x: Number(x), y: Number(y) } : undefined;
}

function hurt(victim: Thing, amount: number, phase: number, emit: Emit): void {
  emit({ type: 'hurt', phase, unit: victim.id, amount });
  if (victim.hp === 0) emit({ type: 'fall', phase, unit: victim.id });
}

/** It spares nobody but the attacker. */
function blast(board: Dungeon, event: DungeonEvent & { type: 'blast' }, damage: number, emit: Emit): void {
  emit(event);
  for (const victim of board.units.filter((thing) => thing.hp && isInBlast(thing, event)))
    if (victim.id !== event.unit) hurt(victim, damage, event.phase, emit);
}

function playHero(board: Dungeon, command: string, torch: number, emit: Emit): void {
  const hero = board.units[0]!;
  const own = { phase: 0, unit: hero.id };
  const [to, target] = [destination(board.maze, board.units, hero, command), targetOf(command)];
  if (!isAt(to, hero)) {
    emit({ type: 'step', ...own, ...to });
    const item = board.units.find((thing) => !thing.hp && thing.kind !== 'exit' && isAt(thing, to));
    if (item) emit({ type: 'take', ...own, item: item.id });
  } else if (command === 'SWING') {
    blast(
      board,
      { type: 'blast', ...own, x: hero.x, y: hero.y, how: 'swing' },
      HERO.swing + board.power,
      emit,
    );
  } else if (target && board.mp >= HERO.fireballCost && isFloor(board.maze, target)) {
    if (canSee(board.maze, hero, target, torch))
      blast(board, { type: 'blast', ...own, ...target, how: 'fireball' }, HERO.fireball + board.power, emit);
  }
}

function playMonster(board: Dungeon, monster: Thing, turn: number, emit: Emit): void {
  const { maze, units } = board;
  const [hero, { eyes, reach, damage, smashes, isSlow }] = [units[0]!, MONSTERS[monster.kind]!];
  const own = { phase: 1, unit: monster.id };
  if (monster.aim) return blast(board, { type: 'blast', ...own, ...monster.aim, how: 'smash' }, damage, emit);
  const [sees, wasAsleep] = [canSee(maze, monster, hero, eyes), !monster.goal];
  if (sees && !(monster.goal && isAt(monster.goal, hero)))
    emit({ type: 'spot', ...own, x: hero.x, y: hero.y });
  if (wasAsleep || (isSlow && turn % 2 === 1)) return;
  if (sees && stepsApart(monster, hero) <= reach) {
    // The hero is at the edge of the marked cells, so a step back can save it.
    const towards = { x: Math.sign(monster.x - hero.x), y: Math.sign(monster.y - hero.y) };
    if (smashes) return emit({ type: 'aim', ...own, ...plus(hero, towards) });
    emit({ type: 'strike', ...own, target: hero.id });
    return hurt(hero, damage, 1, emit);
  }
  if (isAt(monster, monster.goal!)) return emit({ type: 'rest', ...own });
  const steps = stepsTo(maze, [monster.goal!]);
  const next = neighbours(monster).find(
    (cell) =>
      (steps[cell.y]?.[cell.x] ?? Infinity) < steps[monster.y]![monster.x]! &&
      !units.some((thing) => thing.hp && isAt(thing, cell)),
  );
  if (next) emit({ type: 'step', ...own, ...next });
}

export function playTurn(board: Dungeon, command: string, turn: number, torch: number, emit: Emit): void {
  playHero(board, command, torch, emit);
  for (const monster of board.units.filter(({ kind }) => MONSTERS[kind]))
    if (monster.hp && !isOver(board)) playMonster(board, monster, turn, emit);
}

/** What a bot is told: the hero, the maze as far as it has been explored, and the things in the torchlight. */
export interface View {
  hero: Cell & { hp: number; mp: number };
  explored: string[];
  things: Thing[];
}

/** The damage of the smashes that are announced for a cell. */
export function announcedDamage(things: readonly Thing[], cell: Cell): number {
  return things.reduce(
    (sum, { kind, aim }) => sum + (aim && isInBlast(aim, cell) ? MONSTERS[kind]!.damage : 0),
    0,
  );
}
