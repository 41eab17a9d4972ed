import type { Random } from '../../game/random.ts';
import type { Field } from './field.ts';
import type { Robot } from './robot.ts';
import type { ClashRules } from './rules.ts';

/** Adds two robots for each player, mirrored so that neither has the better place. It may find no room. */
export function spawnRound(field: Field, random: Random, rules: ClashRules): Robot[] {
  const { torus, grid, freeCount } = field;
  if (freeCount < 4) return [];

  for (let attempt = 0; attempt < rules.spawnTries; attempt++) {
    const a = field.freeCell(random.below(freeCount));
    const b = random.shuffle(torus.squares[a]!.slice())[0]!;
    const mirrorA = torus.mirror(a);
    const mirrorB = torus.mirror(b);
    const areDistinct = a !== b && a !== mirrorA && a !== mirrorB && b !== mirrorB;
    // The corner is its own mirror, so it fails that test.
    if (!areDistinct || grid[b] || grid[mirrorA] || grid[mirrorB]) continue;
    const hp = rules.robotHp;
    return [field.add(0, a, hp), field.add(0, mirrorB, hp), field.add(1, mirrorA, hp), field.add(1, b, hp)];
  }
  return [];
}
