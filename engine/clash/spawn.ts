import type { Random } from '../random.ts';
import type { Field, Robot } from './field.ts';
import type { ClashRules } from './rules.ts';

/** The corner is its own mirror, so nothing spawns there. */
const CORNER = 0;

/** Adds two robots for each player, mirrored so that neither has the better place. It may find no room. */
export function spawnRound(field: Field, random: Random, rules: ClashRules): Robot[] {
  const { torus, grid } = field;
  const free = field.freeList();
  const cornerEntry = free.indexOf(CORNER);
  const choices = cornerEntry < 0 ? free.length : free.length - 1;
  if (choices < 4) return [];

  for (let attempt = 0; attempt < rules.spawnTries; attempt++) {
    const entry = random.below(choices);
    const a = free[cornerEntry >= 0 && entry >= cornerEntry ? entry + 1 : entry]!;
    const b = random.shuffle(torus.squares[a]!.slice())[0]!;
    const cells = [a, torus.mirror(b), torus.mirror(a), b];
    if (cells.every((cell, index) => cell !== CORNER && !grid[cell] && cells.indexOf(cell) === index)) {
      return cells.map((cell, index) => field.add(index < 2 ? 0 : 1, cell, rules.robotHp));
    }
  }
  return [];
}
