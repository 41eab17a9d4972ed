import type { Strategy } from '../../../game/game.ts';
import { Random } from '../../../game/random.ts';
import { ATTACKS, type Command, GUARD, MOVES, SELFDESTRUCTION } from '../commands.ts';
import { type ClashView, seen, SIGHT, type Square } from '../view.ts';
import { eachRobot, WAYS, weakestNeighbour } from './senses.ts';

/** Self-destruction is one in 32, or no robot would live to meet an enemy. */
const RANDOM_CHOICES = [SELFDESTRUCTION, ...MOVES, ...[1, 2, 3].flatMap(() => [GUARD, ...MOVES, ...ATTACKS])];

export function guard(view: ClashView): string[] {
  return Array<string>(view.count).fill(GUARD);
}

export function random(seed: number): Strategy<ClashView> {
  const chance = new Random(BigInt(seed));
  return ({ count }) => {
    const lines = Array<string>(count);
    for (let robot = 0; robot < count; robot++) lines[robot] = chance.pick(RANDOM_CHOICES);
    return lines;
  };
}

export function brawler(square: Square): Command {
  const target = weakestNeighbour(square);
  return target ? ATTACKS[target.direction]! : GUARD;
}

/** Steps from a cell to the nearest enemy in sight, counting a weaker one as a little nearer. */
function distanceToPrey(square: Square, x: number, y: number): number {
  let nearest = Infinity;
  for (let dy = -SIGHT; dy <= SIGHT; dy++) {
    for (let dx = -SIGHT; dx <= SIGHT; dx++) {
      const hp = -seen(square, dx, dy);
      if (hp > 0) nearest = Math.min(nearest, Math.abs(dx - x) + Math.abs(dy - y) + hp / 1000);
    }
  }
  return nearest;
}

export function hunter(): Strategy<ClashView> {
  const chance = new Random(0n);
  return eachRobot((square) => {
    if (weakestNeighbour(square)) return brawler(square);
    const open = chance.shuffle(WAYS.filter(({ dx, dy }) => seen(square, dx, dy) === 0));
    const distances = open.map(({ dx, dy }) => distanceToPrey(square, dx, dy));
    const step = open[distances.indexOf(Math.min(...distances))];
    return step ? MOVES[step.direction]! : GUARD;
  });
}
