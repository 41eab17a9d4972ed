import type { Explanation } from '../../../analysis/reviewer.ts';
import { EXPLODE, HOLD } from '../bots/boss/actions.ts';
import type { ClashRules } from '../rules.ts';
import type { Torus } from '../torus.ts';
import type { Actor } from './sandbox.ts';
import { aimsAtFriend, endOf, isInBlast, isMove, type Skirmish, stepsBetween, targetOf } from './skirmish.ts';

type Habit = Omit<Explanation, 'text'>;

/** HP goes by attacks survived, and then by whether a blast is. */
function healthPhrases(hp: number, { attackDamage, explosionDamage }: ClashRules): string[] {
  const step = Math.max(attackDamage, 1);
  const most = Math.ceil(hp / step) * step;
  const band = step === 1 ? hp : `${most - step + 1} ${step === 2 ? 'or' : 'to'} ${most}`;
  const wide = hp > explosionDamage ? `${explosionDamage + 1} HP or more` : `${explosionDamage} HP or less`;
  return [`with ${band} HP`, `with ${wide}`];
}

function enemyPhrases(near: readonly Actor[], diagonal: readonly Actor[], rules: ClashRules): string[] {
  const [only] = near;
  if (!only) return [diagonal.length > 0 ? 'diagonal to an enemy' : 'out of contact'];
  if (near.length > 1) return ['beside two or more enemies', 'beside an enemy'];
  const health = only.hp > rules.explosionDamage ? 'healthy' : 'weak';
  return [`beside one ${health} enemy`, 'beside one enemy', 'beside an enemy'];
}

/** Where the robot stands to its enemies now, and where a better move would take it. */
interface Contact {
  isNear: boolean;
  closesIn: boolean;
}

function remedyOf(taken: number, better: number, { isNear, closesIn }: Contact): string {
  if (better === EXPLODE) return 'exploding';
  if (better === HOLD) return 'guarding';
  if (!isMove(better)) return taken === HOLD || isMove(taken) ? 'attacking' : 'picking a better target';
  if (closesIn) return 'closing in';
  if (isMove(taken)) return 'going another way';
  return isNear ? 'moving away' : 'taking a better cell';
}

/** Sorts a costly command by what a bot could test for in its view: its HP, and who is around it. */
export function habitOf(torus: Torus, rules: ClashRules, skirmish: Skirmish, better: number): Habit {
  const { actors, actions, self } = skirmish;
  const { cell, player, hp } = actors[self]!;
  const taken = actions[self]!;
  const enemies = actors.filter((other) => other.player !== player);
  const besideOf = (at: number): Actor[] => enemies.filter((one) => stepsBetween(torus, at, one.cell) === 1);
  const around = enemies.filter((enemy) => isInBlast(torus, cell, enemy.cell));
  const health = healthPhrases(hp, rules);
  const hitsFriend = aimsAtFriend(torus, skirmish);
  if (taken === EXPLODE) {
    const company = hitsFriend ? ['and a friend in the blast'] : [];
    return { habit: 'Explodes', circumstances: [health, enemyPhrases(around, [], rules), company] };
  }
  if (hitsFriend) return { habit: isMove(taken) ? 'Runs into a friend' : 'Attacks a friend' };

  const [end, betterEnd] = [endOf(torus, cell, taken), endOf(torus, cell, better)];
  const bombs = actors.filter((other, place) => other.player === player && actions[place] === EXPLODE);
  if (bombs.some((bomb) => isInBlast(torus, bomb.cell, end) && !isInBlast(torus, bomb.cell, betterEnd)))
    return { habit: "Ends its turn in a friend's blast", circumstances: [health] };

  const isAtEnemy = enemies.some((enemy) => enemy.cell === targetOf(torus, cell, taken));
  if (isMove(taken) && isAtEnemy) return { habit: 'Runs into an enemy', circumstances: [health] };
  if (isMove(taken) && besideOf(end).length > 0) {
    const met = enemyPhrases(besideOf(end), [], rules).map((phrase) => `to a cell ${phrase}`);
    return { habit: 'Steps', circumstances: [health, met], remedy: 'where it can be hit' };
  }
  const attack = isAtEnemy ? 'Attacks' : 'Attacks an empty cell';
  const closesIn = besideOf(cell).length === 0 && besideOf(betterEnd).length > 0;
  return {
    habit: taken === HOLD ? 'Guards' : isMove(taken) ? 'Walks away' : attack,
    circumstances: [health, enemyPhrases(besideOf(cell), around, rules)],
    remedy: `instead of ${remedyOf(taken, better, { isNear: around.length > 0, closesIn })}`,
  };
}
