import type { Random } from '../random.ts';
import { CORNER, type Field } from './field.ts';
import type { Robot } from './robot.ts';
import type { ClashRules } from './rules.ts';

/** Adds two robots for each player, mirrored so that neither has the better place. It may find no room. */
export function spawnRound(field: Field, random: Random, rules: ClashRules): Robot[] {
  const { torus, grid, freeCount } = field;
  if (freeCount < 4) return [];

  for (let attempt = 0; attempt < rules.spawnTries; attempt++) {
    const a = field.freeCell(random.below(freeCount));
    const b = random.shuffle(torus.squares[a]!.slice())[0]!;
    const cells = [a, torus.mirror(b), torus.mirror(a), b];
    if (cells.every((cell, index) => cell !== CORNER && !grid[cell] && cells.indexOf(cell) === index)) {
      return cells.map((cell, index) => field.add(index < 2 ? 0 : 1, cell, rules.robotHp));
    }
  }
  return [];
}
