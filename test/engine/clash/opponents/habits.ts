import { bestOf } from '../../../../engine/lists.ts';
import { enemiesBeside, openWays, withinBlast } from '../../../../engine/games/clash/bots/senses.ts';
import { ATTACKS, MOVES } from '../../../../engine/games/clash/commands.ts';
import { seen } from '../../../../engine/games/clash/view.ts';

export const ownHp = (square) => seen(square, 0, 0);
export const attack = (way) => way && ATTACKS[way.direction];
export const move = (way) => way && MOVES[way.direction];
export const steps = (a, b) => Math.abs(a.dx - b.dx) + Math.abs(a.dy - b.dy);

export function enemiesIn(square) {
  const enemies = [];
  square.forEach((hp, index) => {
    if (hp < 0) enemies.push({ dx: (index % 5) - 2, dy: Math.floor(index / 5) - 2, hp: -hp });
  });
  return enemies;
}

/** Enemies that a blast would destroy, less own robots. */
export function blastKills(square) {
  const doomed = withinBlast(square).filter((hp) => Math.abs(hp) <= 4);
  return doomed.reduce((sum, hp) => sum - Math.sign(hp), ownHp(square) > 4 ? -1 : 0);
}

export function approach(square, enemies = enemiesIn(square)) {
  if (enemies.length === 0) return undefined;
  return bestOf(openWays(square), (way) => -Math.min(...enemies.map((enemy) => steps(way, enemy))));
}

export function flee(square) {
  return openWays(square).find(({ dx, dy }) => enemiesBeside(square, dx, dy) === 0);
}
