import { ATTACK, EXPLODE, type Hits, MOVE, opposite } from './actions.ts';
import type { Enemy, EnemyModel } from './enemy-model.ts';
import type { Patch } from './patch.ts';
import { healthOf, HEALTHS, type Values, WEIGHTS } from './weights.ts';

/** Anything less likely is not worth the time to weigh. */
export const NEGLIGIBLE = 0.01;
/** Anything less likely is left out of the outlook, which is rough anyway. */
const UNLIKELY = 0.05;
/** The chance that a friend is still in the way on the next turn. */
const FRIEND_STAYS = 0.5;

/** Moves a share of each chance in `before` down by some damage. Index 0 is a destroyed robot. */
function spread(before: readonly number[], after: number[], chance: number, damage: number): void {
  if (chance < NEGLIGIBLE) return;
  for (let hp = 1; hp < before.length; hp++) {
    const share = before[hp]! * chance;
    after[hp]! -= share;
    after[Math.max(hp - damage, 0)]! += share;
  }
}

/** What the enemies in a patch are expected to do to each cell, whatever we do. */
export class Forecast {
  readonly enemies: Enemy[] = [];
  readonly enemyAt: (Enemy | undefined)[];
  /** For each cell, how many enemies are expected to end their move there. */
  readonly presence: number[];
  /** For each cell and health, what it is worth to our robot to stand among the enemies there. */
  private readonly stance: number[];
  private readonly outlooks = new Map<number, readonly number[]>();

  constructor(
    readonly patch: Patch,
    model: EnemyModel,
    readonly values: Values,
  ) {
    const { torus } = patch;
    this.enemyAt = Array<Enemy | undefined>(torus.size);
    this.presence = Array<number>(torus.size).fill(0);
    this.stance = Array<number>(torus.size * HEALTHS.length).fill(0);
    for (const cell of patch.occupied) {
      if (patch.hp[cell]! > 0) continue;
      const enemy = model.predict(patch, cell);
      this.enemies.push(enemy);
      this.enemyAt[cell] = enemy;
      let stays = 1 - enemy.odds[EXPLODE]!;
      for (let direction = 0; direction < 4; direction++) {
        const chance = enemy.odds[MOVE + direction]!;
        if (chance < NEGLIGIBLE) continue;
        this.expect(enemy, torus.neighbour(cell, direction), chance);
        stays -= chance;
      }
      this.expect(enemy, cell, stays);
    }
  }

  /** The chance that an enemy keeps our robot from stepping into a cell. */
  blockage(cell: number): number {
    return Math.min(this.presence[cell]! + (this.enemyAt[cell]?.odds[EXPLODE] ?? 0), 1);
  }

  /** The chance of each HP that our robot may have left on a cell. Enemies are taken to act independently. */
  survival(cell: number, hp: number, hits: Hits): number[] {
    const { torus } = this.patch;
    let chances = Array<number>(Math.max(hp, 0) + 1).fill(0);
    chances[chances.length - 1] = 1;
    for (const at of torus.squares[cell]!) {
      const odds = this.enemyAt[at]?.odds;
      if (!odds || at === cell) continue;
      const after = chances.slice();
      spread(chances, after, odds[EXPLODE]!, hits.blast);
      for (let direction = 0; direction < 4; direction++) {
        if (torus.neighbour(cell, direction) !== at) continue;
        spread(chances, after, odds[ATTACK + opposite(direction)]!, hits.attack);
        if (this.patch.hp[cell]! > 0)
          spread(chances, after, odds[MOVE + opposite(direction)]!, hits.collision);
      }
      chances = after;
    }
    return chances;
  }

  /** What a cell promises for the turns after this one, by the health of our robot on it. */
  outlook(cell: number): readonly number[] {
    let outlook = this.outlooks.get(cell);
    if (!outlook) this.outlooks.set(cell, (outlook = this.weighCell(cell)));
    return outlook;
  }

  private weighCell(cell: number): number[] {
    const { presence, values, patch } = this;
    let company = 0;
    let exit = 0;
    for (let direction = 0; direction < 4; direction++) {
      const beside = patch.torus.neighbour(cell, direction);
      company += presence[beside]!;
      let danger = presence[beside]! + (patch.hp[beside]! > 0 ? FRIEND_STAYS : 0);
      for (let onward = 0; onward < 4; onward++) danger += presence[patch.torus.neighbour(beside, onward)]!;
      exit = Math.max(exit, 1 - danger);
    }
    return HEALTHS.map(
      (_, health) =>
        this.stance[cell * HEALTHS.length + health]! * values.future +
        Math.max(company - 1, 0) * values.surrounded[health]! +
        exit * values.exit[health]!,
    );
  }

  private expect(enemy: Enemy, cell: number, chance: number): void {
    const { stance } = this;
    const { torus } = this.patch;
    this.presence[cell]! += chance;
    if (chance < UNLIKELY) return;
    const theirs = HEALTHS[healthOf(enemy.hp)]!;
    for (let health = 0; health < HEALTHS.length; health++) {
      const { beside, diagonal, near } = WEIGHTS.stance[HEALTHS[health]!][theirs];
      for (let direction = 0; direction < 4; direction++) {
        const side = torus.neighbour(cell, direction);
        stance[side * HEALTHS.length + health]! += chance * beside;
        stance[torus.neighbour(side, (direction + 1) % 4) * HEALTHS.length + health]! += chance * diagonal;
        stance[torus.neighbour(side, direction) * HEALTHS.length + health]! += chance * near;
      }
    }
  }
}
