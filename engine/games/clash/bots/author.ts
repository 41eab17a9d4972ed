import { ATTACKS, type Command, GUARD, MOVES, SELFDESTRUCTION } from '../commands.ts';
import { CLASH_RULES } from '../rules.ts';
import { seen, type Square } from '../view.ts';
import { type Way, WAYS, withinBlast } from './senses.ts';

const { attackDamage, explosionDamage } = CLASH_RULES;
const [UP, RIGHT, DOWN, LEFT] = WAYS as [Way, Way, Way, Way];

function blastWinsRobots(square: Square): boolean {
  const doomed = withinBlast(square).filter((hp) => Math.abs(hp) <= explosionDamage);
  const enemies = doomed.filter((hp) => hp < 0).length;
  const own = doomed.length - enemies + (seen(square, 0, 0) > explosionDamage ? 1 : 0);
  return enemies >= own + 2;
}

function blastWinsHp(square: Square): boolean {
  const ownLead = withinBlast(square).reduce(
    (sum, hp) => sum + Math.sign(hp) * Math.min(Math.abs(hp), explosionDamage),
    0,
  );
  return seen(square, 0, 0) <= explosionDamage && ownLead < 0;
}

/** Friends that reach the enemy by an earlier direction are taken to attack it. */
function friendsFinish(square: Square, way: Way): boolean {
  const helpers = WAYS.slice(0, way.direction).filter(
    (theirs) => !(way === DOWN && theirs === UP) && seen(square, way.dx - theirs.dx, way.dy - theirs.dy) > 0,
  );
  return helpers.length * attackDamage >= -seen(square, way.dx, way.dy);
}

function chooseTarget(square: Square): Way | undefined {
  const enemyHp = ({ dx, dy }: Way): number => -seen(square, dx, dy);
  const enemies = WAYS.filter((way) => enemyHp(way) > 0);
  return enemies.find((way, index) => {
    if (friendsFinish(square, way)) return false;
    return (
      enemyHp(way) === attackDamage ||
      enemies.slice(index + 1).every((later) => enemyHp(later) > enemyHp(way))
    );
  });
}

function joinsFight(square: Square, { dx, dy }: Way): boolean {
  const isFlanked = seen(square, 2 * dx + dy, 2 * dy + dx) > 0 || seen(square, 2 * dx - dy, 2 * dy - dx) > 0;
  return seen(square, dx, dy) === 0 && seen(square, 2 * dx, 2 * dy) < 0 && isFlanked;
}

/** The default opponent of the published game. */
export function author(square: Square): Command {
  if (blastWinsRobots(square)) return SELFDESTRUCTION;
  const target = chooseTarget(square);
  if (target) return ATTACKS[target.direction]!;
  const step = [UP, DOWN, RIGHT, LEFT].find((way) => joinsFight(square, way));
  if (step) return MOVES[step.direction]!;
  return blastWinsHp(square) ? SELFDESTRUCTION : GUARD;
}
