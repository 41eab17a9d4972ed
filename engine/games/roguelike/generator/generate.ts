import type { DungeonMap, MapObject, Size } from '../../../../formats/roguelike/map.ts';
import { Random } from '../../../game/random.ts';
import { isMonster, type Point, TYPES } from '../board.ts';
import { Dungeon } from '../dungeon.ts';
import type { RogueEvent } from '../events.ts';
import { Maze } from '../maze.ts';
import DEFAULT_RULES from '../rules.json';
import { boardOf } from '../stages.ts';
import { carve, type Room } from './carve.ts';

const { health, magic, damage, score } = TYPES;

/** Counts are for twelve rooms. `detours` is how many health potions the way that proves a map winnable may fetch. */
const RECIPES = {
  easy: {
    loops: 4,
    exits: 1,
    detours: 0,
    monsters: 7,
    kinds: [1, 1, 2, 3, 4, 4],
    potions: [health, magic, score, score, score],
  },
  medium: {
    loops: 3,
    exits: 2,
    detours: 1,
    monsters: 15,
    kinds: [1, 2, 2, 3, 3, 4, 5, 5],
    potions: [health, health, magic, damage, score, score, score, score, score, score],
  },
  hard: {
    loops: 2,
    exits: 2,
    detours: 3,
    monsters: 24,
    kinds: [1, 2, 2, 3, 3, 4, 5, 5, 6, 6],
    potions: [health, health, health, health, magic, magic, damage, damage, ...Array<number>(8).fill(score)],
  },
};

export type Difficulty = keyof typeof RECIPES;

type Recipe = (typeof RECIPES)[Difficulty];

function furnish(random: Random, maze: Maze, rooms: Room[], recipe: Recipe): MapObject[] {
  const objects = new Map<number, MapObject>();
  const floor = [...maze.neighbours.keys()].filter((cell) => maze.isFloor(cell));
  const place = (type: number, cells: number[]): void => {
    const free = cells.filter((cell) => !objects.has(cell));
    const cell = free.length > 0 ? random.pick(free) : undefined;
    if (cell !== undefined) objects.set(cell, { type, ...maze.point(cell) });
  };
  const inRoom = ({ x, y, width, height }: Room): number[] =>
    floor.filter((cell) => {
      const point = maze.point(cell);
      return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
    });

  place(TYPES.hero, inRoom(random.pick([rooms[0]!, rooms.at(-1)!])));
  const [hero] = objects.values();
  const steps = maze.stepsTo(maze.cell(hero!));
  // The farthest come first, and the hero's own last.
  const halls = rooms
    .map(inRoom)
    .filter((cells) => cells.length > 1)
    .sort((a, b) => steps[b[0]!]! - steps[a[0]!]!);
  for (const cells of halls.slice(0, recipe.exits)) place(TYPES.exit, cells);

  const share = rooms.length / 12;
  const indoors = halls.slice(0, -1).flat();
  const corners = indoors.filter((cell) => maze.neighbours[cell]!.length === 2);
  for (let index = 0; index < recipe.potions.length * share; index++) {
    place(recipe.potions[index % recipe.potions.length]!, random.below(3) > 0 ? corners : indoors);
  }
  // Monsters hold the passages and guard the potions, out of reach of the hero's start.
  const apart = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
  const inAnyRoom = new Set(halls.flat());
  const posts = [
    floor.filter((cell) => !inAnyRoom.has(cell)),
    [...objects.keys()].slice(1).flatMap((cell) => maze.neighbours[cell]!),
    indoors,
  ];
  for (let index = 0; index < recipe.monsters * share; index++) {
    const others = [...objects.values()].filter(({ type }) => isMonster(type));
    const hasSpace = (point: Point): boolean =>
      apart(point, hero!) > 4 && others.every((other) => apart(point, other) > 1);
    place(
      random.pick(recipe.kinds),
      random.pick(posts).filter((cell) => hasSpace(maze.point(cell))),
    );
  }
  return [...objects.values()];
}

/** Walks from stop to stop, and gives the monster that killed the hero, `true` after an escape, or `false`. */
function walk(map: DungeonMap, stops: MapObject[]): Point | boolean {
  const dungeon = new Dungeon(boardOf(map, DEFAULT_RULES), DEFAULT_RULES);
  const events: RogueEvent[] = [];
  let state = dungeon.start;
  for (const stop of stops) {
    while (!state.outcome && state.cell !== dungeon.maze.cell(stop)) {
      state = dungeon.play(state, { attack: null, x: stop.x, y: stop.y }, events);
    }
  }
  if (state.outcome !== 'died') return state.outcome === 'escaped';
  return dungeon.entities[events.findLast((event) => event.type === 'hit')!.unit]!;
}

/** Takes monsters away until plain `MOVE` orders, to some health potions and then an exit, get the hero out. */
function makeWinnable(map: DungeonMap, maze: Maze, detours: number): void {
  const steps = maze.stepsTo(maze.cell(map.objects[0]!));
  const nearestFirst = (type: number): MapObject[] =>
    map.objects
      .filter((object) => object.type === type)
      .sort((a, b) => steps[maze.cell(a)]! - steps[maze.cell(b)]!);
  const routes = nearestFirst(TYPES.exit).flatMap((exit) =>
    Array.from({ length: detours + 1 }, (_, count) => [...nearestFirst(health).slice(0, count), exit]),
  );
  for (;;) {
    const results = routes.map((stops) => walk(map, stops));
    const killer = results.find((result) => typeof result === 'object');
    if (results.includes(true) || !killer) return;
    map.objects = map.objects.filter(({ x, y }) => x !== killer.x || y !== killer.y);
  }
}

/** The map depends on no rule but the size, so that one seed can be played under different rules. */
export function generateMap(seed: bigint, difficulty: Difficulty, size: Size): DungeonMap {
  const random = new Random(seed);
  const recipe = RECIPES[difficulty];
  const { maze: rows, rooms } = carve(random, size, recipe.loops);
  const maze = new Maze(rows);
  const map = {
    title: `Seed ${seed}, ${difficulty}`,
    maze: rows,
    objects: furnish(random, maze, rooms, recipe),
  };
  makeWinnable(map, maze, recipe.detours);
  return map;
}
