import { bestOf } from '../../../../engine/lists.ts';
import {
  eachRobot,
  enemiesBeside,
  friendsBeside,
  openWays,
  WAYS,
  weakestNeighbour,
  withinBlast,
} from '../../../../engine/games/clash/bots/senses.ts';
import { GUARD, SELFDESTRUCTION } from '../../../../engine/games/clash/commands.ts';
import { seen } from '../../../../engine/games/clash/view.ts';
import { Random } from '../../../../engine/game/random.ts';
import { approach, attack, blastKills, enemiesIn, flee, move, ownHp, steps } from './habits.ts';

/** Never moves. It guards, and strikes back only when it would win the exchange. */
function turtle(square) {
  const victim = weakestNeighbour(square);
  if (blastKills(square) > 0) return SELFDESTRUCTION;
  if (!victim || enemiesBeside(square, 0, 0) > friendsBeside(square, victim.dx, victim.dy)) return GUARD;
  return ownHp(square) >= -seen(square, victim.dx, victim.dy) ? attack(victim) : GUARD;
}

/** All go for the enemy that has most friends on it for its HP; the nearly dead withdraw. */
function focus(square) {
  if (blastKills(square) > 0) return SELFDESTRUCTION;
  const isHurt = ownHp(square) <= 2 * enemiesBeside(square, 0, 0) + 1;
  if (isHurt) return move(flee(square)) ?? GUARD;
  const appeal = (enemy) =>
    3 * friendsBeside(square, enemy.dx, enemy.dy) - enemy.hp - 3 * steps(enemy, { dx: 0, dy: 0 });
  const prey = bestOf(enemiesIn(square), appeal);
  if (!prey) return GUARD;
  return attack(WAYS.find((way) => steps(way, prey) === 0)) ?? move(approach(square, [prey])) ?? GUARD;
}

/** Mixes sound choices by chance, so that it cannot be read. */
function gambler() {
  const chance = new Random(7n);
  return eachRobot((square) => {
    if (blastKills(square) > 0 && chance.below(4) > 0) return SELFDESTRUCTION;
    const victim = weakestNeighbour(square);
    const safe = openWays(square).filter(({ dx, dy }) => enemiesBeside(square, dx, dy) === 0);
    const lanes = openWays(square).filter((way) => !safe.includes(way));
    const isThreatened = withinBlast(square).some((hp) => hp < 0);
    if (isThreatened && chance.below(8) >= ownHp(square)) return move(chance.shuffle(safe)[0]) ?? GUARD;
    if (victim) return chance.below(5) > 0 ? attack(victim) : GUARD;
    const lane = chance.shuffle(lanes)[0];
    return (ownHp(square) > 6 && chance.below(4) === 0 ? move(lane) : attack(lane)) ?? GUARD;
  });
}

/** Opponents that played no part in fitting the boss. Keep it so: they measure how well it generalises. */
export const HELD_OUT_OPPONENTS = {
  turtle: () => eachRobot(turtle),
  focus: () => eachRobot(focus),
  gambler,
};
