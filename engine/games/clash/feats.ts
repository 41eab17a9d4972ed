import { plural } from '../../../formats/text.ts';
import { Phase, STEPS } from './commands.ts';
import type { ClashEvent, ClashRobot } from './events.ts';
import type { TurnFacts } from './turn-facts.ts';

type Death = Extract<ClashEvent, { type: 'death' }>;

/** Something that happened in one place on one turn, before it is put in the context of the score. */
export interface Feat {
  name: string;
  /** If it is one player's doing. */
  player?: number;
  /** True if the name says who did it. */
  namesRobot?: boolean;
  /** True if the name says what was gained. */
  isRout?: boolean;
  /** How good it is to watch, from 0 to about 10. */
  spectacle: number;
  robots: ClashRobot[];
  phase: number;
}

/** Deaths this close together read as one fight. */
const FIGHT_RADIUS = 3;
const NARROW_HP = 3;
const KILL_NAMES = ['', 'A kill', 'Double kill', 'Triple kill', 'Quadruple kill'];
const COUNTS = ['none', 'one', 'two', 'three', 'four'];

/** The robots that the enemy destroyed. */
export function killsOn(facts: TurnFacts): Death[] {
  return facts.all('death').filter(({ unit, by }) => !facts.areFriends(unit, by));
}

function involved(
  facts: TurnFacts,
  deaths: readonly Death[],
  others: readonly number[] = [],
): Pick<Feat, 'robots' | 'phase'> {
  const ids = new Set([...others, ...deaths.flatMap(({ unit, by }) => [by, unit])]);
  return {
    robots: [...ids].map((id) => facts.robot(id)),
    phase: Math.max(...deaths.map(({ phase }) => phase)),
  };
}

/** One player's kills: those of its largest fight, and all of them where there are more. */
function kills(facts: TurnFacts, player: number): Feat[] {
  const all = killsOn(facts).filter(({ by }) => facts.robot(by).player === player);
  const isNear = (a: Death, b: Death): boolean =>
    facts.distance(facts.robot(a.unit), facts.robot(b.unit)) <= FIGHT_RADIUS;
  const fight = all
    .map((centre) => all.filter((other) => isNear(centre, other)))
    .reduce((largest, each) => (each.length > largest.length ? each : largest), []);
  if (all.length === 0) return [];
  const [{ unit, by }] = fight as [Death];
  const name =
    fight.length === 1
      ? `Robot ${by} destroys robot ${unit}`
      : (KILL_NAMES[fight.length] ?? `${fight.length} kills at once`);
  const close = {
    name,
    player,
    namesRobot: fight.length === 1,
    spectacle: fight.length ** 2,
    ...involved(facts, fight),
  };
  if (all.length === fight.length) return [close];
  return [
    close,
    { name: `${all.length} kills in one turn`, player, spectacle: 1.3 * all.length, ...involved(facts, all) },
  ];
}

/** Blasts are one group if each reaches another of them. */
function touchingBlasts(facts: TurnFacts): number[][] {
  let groups: number[][] = [];
  for (const { unit } of facts.all('explosion')) {
    const touches = (group: number[]): boolean =>
      group.some((other) => facts.distance(facts.robot(unit), facts.robot(other)) <= 1);
    groups = [...groups.filter((group) => !touches(group)), [...groups.filter(touches).flat(), unit]];
  }
  return groups;
}

function blasts(facts: TurnFacts): Feat[] {
  return touchingBlasts(facts).flatMap((group): Feat[] => {
    const victims = facts
      .all('death')
      .filter(
        ({ unit, by, cause }) =>
          cause === 'explosion' &&
          group.includes(by) &&
          !facts.all('explosion').some((blast) => blast.unit === unit),
      );
    const enemies = victims.filter(({ unit, by }) => !facts.areFriends(unit, by)).length;
    if (victims.length === 0 || (group.length === 1 && enemies === 0)) return [];
    const name =
      group.length > 1
        ? `Chain of ${group.length} blasts destroys ${plural(victims.length, 'robot')}`
        : `Robot ${group[0]} takes ${COUNTS[victims.length] ?? victims.length} with it`;
    const doer = group.length === 1 && { player: facts.robot(group[0]!).player, namesRobot: true };
    return [
      { name, ...doer, spectacle: enemies ** 2 + group.length - 0.5, ...involved(facts, victims, group) },
    ];
  });
}

/** A robot lives only because its guard held, or because it stepped out of an attack. */
function narrowEscapes(facts: TurnFacts, attackDamage: number): Feat[] {
  const averted = new Map<number, number>();
  const avert = (unit: number, damage: number): unknown =>
    averted.set(unit, (averted.get(unit) ?? 0) + damage);
  for (const { unit, absorbed } of facts.all('damage')) avert(unit, absorbed);
  const movers = facts.all('move').map(({ unit }) => facts.robot(unit));
  for (const { unit, direction, target } of facts.all('attack')) {
    const { x, y } = facts.robot(unit);
    const cell = { x: x + STEPS[direction].dx, y: y + STEPS[direction].dy };
    const dodger = target === null ? movers.find((mover) => facts.distance(mover, cell) === 0) : undefined;
    if (dodger && !facts.areFriends(unit, dodger.id)) avert(dodger.id, attackDamage);
  }
  return [...averted].flatMap(([unit, damage]) => {
    const hp = facts.hpBefore(unit, Infinity);
    const robot = facts.robot(unit);
    if (
      hp <= 0 ||
      hp > Math.min(damage, NARROW_HP) ||
      facts.all('death').some((death) => death.unit === unit)
    )
      return [];
    return [
      {
        name: `Narrow escape on ${hp} HP`,
        player: robot.player,
        spectacle: damage / 8,
        robots: [robot],
        phase: Phase.attack,
      },
    ];
  });
}

/** Losses all over the board, which together move the lead by more than any one of them shows. */
function rout(facts: TurnFacts, names: readonly string[]): Feat[] {
  const deaths = facts.all('death');
  return [0, 1].flatMap((loser) => {
    const lost = deaths.filter(({ unit }) => facts.robot(unit).player === loser).length;
    const others = deaths.length - lost;
    if (lost - others < 2) return [];
    const name = `${names[loser]} loses ${lost} robots for ${others || 'none'}`;
    return { name, spectacle: lost - others, ...involved(facts, deaths), isRout: true };
  });
}

/** What is best to watch on a turn. */
export function bestFeat(facts: TurnFacts, attackDamage: number, names: readonly string[]): Feat | undefined {
  const feats = [
    ...kills(facts, 0),
    ...kills(facts, 1),
    ...blasts(facts),
    ...rout(facts, names),
    ...narrowEscapes(facts, attackDamage),
  ];
  return feats.sort((a, b) => b.spectacle - a.spectacle)[0];
}
