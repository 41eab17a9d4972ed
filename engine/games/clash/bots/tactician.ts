import { ATTACKS, type Command, GUARD, MOVES, SELFDESTRUCTION } from '../commands.ts';
import { CLASH_RULES } from '../rules.ts';
import { seen, type Square } from '../view.ts';
import { bestOf } from '../../../lists.ts';
import { enemiesBeside, friendsBeside, openWays, type Way, WAYS, withinBlast } from './senses.ts';

const { attackDamage, explosionDamage, robotHp } = CLASH_RULES;

/** At this HP one blast is fatal, so the robot keeps out of fights: alive, it counts as much as a fresh one. */
const FRAIL = explosionDamage;
/** What a robot is worth beyond its HP. */
const LIFE = robotHp;
/** Victims may flee or guard, so a blast must promise this much more than it costs. */
const BLAST_MARGIN = explosionDamage;

/** What a blast would cost the enemy, less what it would cost friends. The robot itself is left out. */
function blastGain(square: Square): number {
  const loss = (hp: number): number =>
    Math.sign(hp) * (Math.abs(hp) <= explosionDamage ? Math.abs(hp) + LIFE : explosionDamage);
  return withinBlast(square).reduce((gain, hp) => gain - loss(hp), loss(seen(square, 0, 0)));
}

/** An empty cell that no enemy can attack, and as few friends as possible might want too. */
function escape(square: Square): Way | undefined {
  const safe = openWays(square).filter(({ dx, dy }) => enemiesBeside(square, dx, dy) === 0);
  const crowd = ({ dx, dy }: Way): number =>
    friendsBeside(square, dx, dy) + 2 * withinBlast(square, dx, dy).filter((hp) => hp < 0).length;
  return bestOf(safe, (way) => -crowd(way));
}

/** The neighbour that will fall soonest if every friend beside it joins in. */
function target(square: Square): Way | undefined {
  const enemies = WAYS.filter(({ dx, dy }) => seen(square, dx, dy) < 0);
  return bestOf(enemies, ({ dx, dy }) => seen(square, dx, dy) / friendsBeside(square, dx, dy));
}

/** A step to the side of a lone enemy that a friend is already fighting. */
function flank(square: Square): Way | undefined {
  const isEngaged = (x: number, y: number): boolean =>
    seen(square, x, y) < 0 && friendsBeside(square, x, y) > 0;
  return openWays(square).find(
    ({ dx, dy }) =>
      enemiesBeside(square, dx, dy) === 1 && WAYS.some((way) => isEngaged(dx + way.dx, dy + way.dy)),
  );
}

/** A step to the side of a lone enemy that is weaker by two attacks or more. */
function challenge(square: Square): Way | undefined {
  const isPrey = (hp: number): boolean => hp > 0 && hp <= seen(square, 0, 0) - 2 * attackDamage;
  return openWays(square).find(
    ({ dx, dy }) =>
      enemiesBeside(square, dx, dy) === 1 &&
      friendsBeside(square, dx, dy) === 1 &&
      WAYS.some((way) => isPrey(-seen(square, dx + way.dx, dy + way.dy))),
  );
}

/** The empty cell that most enemies could step into. Moves come before attacks, so they would be hit. */
function ambush(square: Square): Way | undefined {
  const approaches = openWays(square).filter(({ dx, dy }) => enemiesBeside(square, dx, dy) > 0);
  return bestOf(approaches, ({ dx, dy }) => enemiesBeside(square, dx, dy));
}

/** Weighs the threats to one robot. The first rule that applies decides. */
export function tactician(square: Square): Command {
  const hp = seen(square, 0, 0);
  const attackers = enemiesBeside(square, 0, 0);
  const survivesAttacks = hp > attackers * attackDamage;
  if (survivesAttacks && blastGain(square) > hp + LIFE + BLAST_MARGIN) return SELFDESTRUCTION;

  const victim = target(square);
  const isOutnumbered = victim && attackers > friendsBeside(square, victim.dx, victim.dy);
  const isInDanger = hp <= FRAIL ? withinBlast(square).some((other) => other < 0) : isOutnumbered;
  const exit = isInDanger ? escape(square) : undefined;
  if (exit) return MOVES[exit.direction]!;
  if (isInDanger && hp <= FRAIL) return GUARD;
  if (victim) return ATTACKS[victim.direction]!;

  const step = hp > FRAIL ? (flank(square) ?? challenge(square)) : undefined;
  if (step) return MOVES[step.direction]!;
  const trap = ambush(square);
  return trap ? ATTACKS[trap.direction]! : GUARD;
}
