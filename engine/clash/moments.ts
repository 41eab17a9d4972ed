import type { Moment } from '../game.ts';
import { STEPS } from './commands.ts';
import type { ClashRobot } from './events.ts';
import { type ClashMatch, TurnFacts } from './turn-facts.ts';

/** Deaths this close together read as one fight. */
const FIGHT_RADIUS = 3;
/** From how many robots behind a win is a comeback. */
const COMEBACK_DEFICIT = 3;
const NARROW_HP = 3;
const KILL_NAMES = ['', '', 'Double kill', 'Triple kill', 'Quadruple kill'];

/** Something that happened on one turn, before it is put in the context of the score. */
interface Feat {
  name: string;
  player: number;
  interest: number;
  focus: ClashRobot[];
}

function largestFight(facts: TurnFacts, robots: ClashRobot[]): ClashRobot[] {
  return robots
    .map((centre) => robots.filter((other) => facts.distance(centre, other) <= FIGHT_RADIUS))
    .reduce((largest, fight) => (fight.length > largest.length ? fight : largest), []);
}

function kills(facts: TurnFacts, player: number): Feat[] {
  const victims = facts
    .all('death')
    .filter(({ unit, by }) => facts.robot(by).player === player && !facts.areFriends(unit, by))
    .map(({ unit }) => facts.robot(unit));
  const focus = largestFight(facts, victims);
  // A fight that costs as many robots as it destroys is no feat.
  const losses = facts
    .all('death')
    .map(({ unit }) => facts.robot(unit))
    .filter((robot) => robot.player === player && focus.some((victim) => facts.distance(victim, robot) <= 1));
  if (focus.length < 2 || losses.length >= focus.length) return [];
  return [
    {
      name: KILL_NAMES[focus.length] ?? `${focus.length} kills at once`,
      player,
      interest: focus.length ** 2,
      focus,
    },
  ];
}

function blastChain(facts: TurnFacts): Feat[] {
  const focus = largestFight(
    facts,
    facts.all('explosion').map(({ unit }) => facts.robot(unit)),
  );
  if (focus.length < 2) return [];
  return [{ name: `Chain of ${focus.length} blasts`, player: -1, interest: 2.5 * focus.length, focus }];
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
      { name: `Narrow escape on ${hp} HP`, player: robot.player, interest: 1 + damage / 4, focus: [robot] },
    ];
  });
}

/** For each turn, how many more robots player 0 has after it. */
function leads(match: ClashMatch): number[] {
  return match.turns.map(({ turn }) =>
    match.boardAt(turn).units.reduce((lead, { player }) => lead + (player ? -1 : 1), 0),
  );
}

/** What the score did on each turn, if anything that a spectator would notice. */
function swings(match: ClashMatch): (Feat | undefined)[] {
  const history = leads(match);
  let leader: number | undefined;
  let deepest = 0;
  return history.map((lead, index) => {
    const player = Number(lead < 0);
    const [previous, deficit] = [leader, deepest];
    if (lead === 0) return undefined;
    deepest = player === leader ? Math.max(deepest, Math.abs(lead)) : Math.abs(lead);
    leader = player;
    if (player === previous) return undefined;
    const isForGood =
      match.result?.winner === player && history.slice(index).every((later) => later * lead >= 0);
    if (isForGood && deficit >= COMEBACK_DEFICIT) {
      return { name: `comes back from ${deficit} robots behind`, player, interest: 6 + deficit, focus: [] };
    }
    return {
      name: 'takes the lead',
      player,
      interest: (previous === undefined ? 1 : 2) + (isForGood ? 2 : 0),
      focus: [],
    };
  });
}

export function clashMoments(match: ClashMatch): Moment[] {
  const nameOf = (player: number): string | undefined => match.header.players[player]?.name;
  const swingOn = swings(match);
  return match.turns.flatMap((turn, index) => {
    const facts = new TurnFacts(match, turn);
    const swing = swingOn[index];
    const [feat] = [
      ...kills(facts, 0),
      ...kills(facts, 1),
      ...blastChain(facts),
      ...narrowEscapes(facts, match.header.rules.attackDamage),
    ].sort((a, b) => b.interest - a.interest);
    if (!feat && !swing) return [];
    const news = swing && `${nameOf(swing.player)} ${swing.name}`;
    const isLinked = feat && swing && (feat.player === swing.player || feat.player < 0);
    const featTitle = feat && (feat.player < 0 ? feat.name : `${feat.name} by ${nameOf(feat.player)}`);
    const title = isLinked ? `${feat.name}: ${news}` : [featTitle, news].filter(Boolean).join('; ');
    const fallen = largestFight(
      facts,
      facts.all('death').map(({ unit }) => facts.robot(unit)),
    );
    const focus = (feat?.focus ?? fallen).map(({ x, y }) => ({ x, y }));
    return [
      {
        from: turn.turn,
        to: turn.turn,
        title,
        interest: (feat?.interest ?? 0) + (swing?.interest ?? 0),
        focus,
      },
    ];
  });
}
