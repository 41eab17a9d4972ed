import { plural } from '../../../../formats/text.ts';
import type { Tagging } from '../../../analysis/reviewer.ts';
import { Phase } from '../commands.ts';
import { type ClashMatch, TurnFacts } from '../turn-facts.ts';

type Found = Pick<Tagging, 'phase' | 'text'> & { unit: number };

function friendlyFire(facts: TurnFacts): Found[] {
  return facts
    .all('attack')
    .filter(({ unit, target }) => target !== null && facts.areFriends(unit, target))
    .map(({ unit, phase, target }) => ({
      unit,
      phase,
      text: `Robot ${unit} attacks friendly robot ${target}`,
    }));
}

function ownCollisions(facts: TurnFacts): Found[] {
  return facts
    .all('collision')
    .filter(({ unit, by }) => facts.areFriends(unit, by))
    .map(({ unit, phase, by }) => ({
      unit,
      phase,
      text: `Robot ${unit} collides with friendly robot ${by}`,
    }));
}

function emptyAttacks(facts: TurnFacts): Found[] {
  return facts
    .all('attack')
    .filter(({ target }) => target === null)
    .map(({ unit, phase, direction }) => ({
      unit,
      phase,
      text: `Robot ${unit} attacks ${direction.toLowerCase()}, where nobody is`,
    }));
}

function overkills(facts: TurnFacts): Found[] {
  const dealt = new Map<number, number>();
  return facts.all('damage').flatMap(({ unit: victim, by: unit, cause, amount, phase }) => {
    if (cause !== 'attack' || facts.areFriends(unit, victim)) return [];
    const earlier = dealt.get(victim) ?? 0;
    dealt.set(victim, earlier + amount);
    if (earlier < facts.hpBefore(victim, phase)) return [];
    return [
      { unit, phase, text: `Robot ${unit} attacks robot ${victim}, which its friends destroy without it` },
    ];
  });
}

/** Judged as the match is: robots first, then HP. */
function badBlasts(facts: TurnFacts): Found[] {
  const blasted = new Set(
    facts.all('death').flatMap((death) => (death.phase === Phase.explode ? [death.unit] : [])),
  );
  const bombs = new Set(facts.all('explosion').map(({ unit }) => unit));
  return facts.all('explosion').flatMap(({ unit, phase }) => {
    const cost = { robots: 1, hp: facts.hpBefore(unit, phase) };
    const gain = { robots: 0, hp: 0 };
    for (const { unit: victim, cause, amount } of facts.dealtBy(unit)) {
      // Another bomb was lost whatever this one did.
      if (cause !== 'explosion' || bombs.has(victim)) continue;
      const side = facts.areFriends(unit, victim) ? cost : gain;
      side.hp += Math.min(amount, facts.hpBefore(victim, phase));
      if (blasted.has(victim)) side.robots++;
    }
    if ((gain.robots - cost.robots || gain.hp - cost.hp) >= 0) return [];
    const [lost, won] = [cost, gain].map(({ robots, hp }) => `${plural(robots, 'robot')} and ${hp} HP`);
    return [{ unit, phase, text: `The blast of robot ${unit} costs ${lost}, and gains ${won}` }];
  });
}

const CHECKS = {
  'friendly-fire': { meaning: 'A robot attacks a friend.', find: friendlyFire },
  'own-collision': { meaning: 'A move is blocked by a friend.', find: ownCollisions },
  'empty-attack': { meaning: 'A robot attacks an empty cell.', find: emptyAttacks },
  overkill: { meaning: 'A robot attacks an enemy that its friends destroy anyway.', find: overkills },
  'bad-blast': {
    meaning: 'A blast costs more robots than it destroys, or as many and more HP.',
    find: badBlasts,
  },
};

export const CLASH_TAGS = Object.fromEntries(
  Object.entries(CHECKS).map(([tag, { meaning }]) => [tag, meaning]),
);

export function tagCommands(match: ClashMatch): Tagging[] {
  return match.turns.flatMap((turn) => {
    const facts = new TurnFacts(match, turn);
    return Object.entries(CHECKS).flatMap(([tag, { find }]) =>
      find(facts).map((found) => ({
        tag,
        turn: turn.turn,
        player: facts.robot(found.unit).player,
        ...found,
      })),
    );
  });
}
