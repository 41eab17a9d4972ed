import { bestOf } from '../../../../engine/lists.ts';
import {
  eachRobot,
  enemiesBeside,
  friendsBeside,
  openWays,
  weakestNeighbour,
  withinBlast,
} from '../../../../engine/games/clash/bots/senses.ts';
import { GUARD, SELFDESTRUCTION } from '../../../../engine/games/clash/commands.ts';
import { seen } from '../../../../engine/games/clash/view.ts';
import { approach, attack, blastKills, flee, move, ownHp } from './habits.ts';

/** Runs at the nearest enemy and never backs off. */
function swarm(square) {
  if (blastKills(square) > 0) return SELFDESTRUCTION;
  return attack(weakestNeighbour(square)) ?? move(approach(square)) ?? GUARD;
}

/** Fights until it is worn, then blows up among as many enemies as it can. */
function kamikaze(square) {
  const victims = withinBlast(square).reduce((sum, hp) => sum - Math.sign(hp), 1);
  if (blastKills(square) > 0 || victims * 4 > ownHp(square) + 2) return SELFDESTRUCTION;
  return attack(weakestNeighbour(square)) ?? move(approach(square)) ?? GUARD;
}

/** Fights only while it is the stronger, and otherwise runs. */
function kiter(square) {
  const victim = weakestNeighbour(square);
  const hp = ownHp(square);
  if (blastKills(square) > 0) return SELFDESTRUCTION;
  if (!victim) return (hp > 6 ? move(approach(square)) : undefined) ?? GUARD;
  const isLosing = hp <= 4 || hp < -seen(square, victim.dx, victim.dy) || enemiesBeside(square, 0, 0) > 1;
  return (isLosing ? move(flee(square)) : undefined) ?? attack(victim);
}

/** Never approaches: it attacks the cells that an enemy would have to step into. */
function trapper(square) {
  const victim = weakestNeighbour(square);
  if (blastKills(square) > 0) return SELFDESTRUCTION;
  if (victim) return (ownHp(square) <= 5 ? move(flee(square)) : undefined) ?? attack(victim);
  const lanes = openWays(square).filter(({ dx, dy }) => enemiesBeside(square, dx, dy) > 0);
  const odds = ({ dx, dy }) => 2 * enemiesBeside(square, dx, dy) - friendsBeside(square, dx, dy);
  return attack(bestOf(lanes, odds)) ?? GUARD;
}

/** The opponents that the boss's weights were fitted against, beside the built-in ones. */
export const TUNING_OPPONENTS = {
  swarm: () => eachRobot(swarm),
  kamikaze: () => eachRobot(kamikaze),
  kiter: () => eachRobot(kiter),
  trapper: () => eachRobot(trapper),
};
