import { plural } from '../../../formats/text.ts';
import type { Moment } from '../../game/game.ts';
import { distinctNames } from '../../game/players.ts';
import type { ClashEvent, ClashRobot } from './events.ts';
import { type ClashMatch, TurnFacts } from './turn-facts.ts';

type Death = Extract<ClashEvent, { type: 'death' }>;

/** Something that happened in one place on one turn, before it is put in the context of the score. */
interface Feat {
  kind: 'kill' | 'fight' | 'kills' | 'blast' | 'chain' | 'rout';
  name: string;
  /** If it is one player's doing. */
  player?: number;
  /** True if the name says who did it. */
  namesRobot?: boolean;
  /** How good it is to watch, from 0 to about 10. */
  spectacle: number;
  robots: ClashRobot[];
  phase: number;
}

/** Deaths this close together read as one fight. */
const FIGHT_RADIUS = 3;
const KILL_NAMES = ['', 'A kill', 'Double kill', 'Triple kill', 'Quadruple kill'];
const COUNTS = ['none', 'one', 'two', 'three', 'four'];

/** The robots that the enemy destroyed. */
function killsOn(facts: TurnFacts): Death[] {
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
  const close: Feat = {
    kind: fight.length === 1 ? 'kill' : 'fight',
    name,
    player,
    namesRobot: fight.length === 1,
    spectacle: fight.length ** 2,
    ...involved(facts, fight),
  };
  if (all.length === fight.length) return [close];
  const spread = { name: `${all.length} kills in one turn`, player, spectacle: 1.3 * all.length };
  return [close, { kind: 'kills', ...spread, ...involved(facts, all) }];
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
    const [kind, spectacle] = [doer ? 'blast' : 'chain', enemies ** 2 + group.length - 0.5] as const;
    return [{ kind, name, ...doer, spectacle, ...involved(facts, victims, group) }];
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
    return { kind: 'rout', name, spectacle: lost - others, ...involved(facts, deaths) };
  });
}

/** What is best to watch on a turn. Without a kill, nothing is. */
function bestFeat(facts: TurnFacts, names: readonly string[]): Feat | undefined {
  if (killsOn(facts).length === 0) return undefined;
  const feats = [...kills(facts, 0), ...kills(facts, 1), ...blasts(facts), ...rout(facts, names)];
  return feats.sort((a, b) => b.spectacle - a.spectacle)[0];
}

/** From how many robots behind a win is a comeback. */
const COMEBACK_DEFICIT = 3;
/** What a moment's interest is made of. */
const WORTH = { robotGained: 3, lead: 2, leadForGood: 5, comeback: 6, largestSwing: 15 };
/** What helped the winner tells the match's story, and counts this many times. */
const FOR_THE_WINNER = 1.5;
/** With a lead of this many robots, what happens counts half. */
const SAFE_LEAD = 8;

interface LeadChange {
  words: string;
  player: number;
  worth: number;
}

/** For each position, how many more robots player 0 has. */
function leads(match: ClashMatch, turns: readonly TurnFacts[]): number[] {
  // Nobody who sees only a part of the board knows who leads.
  if (match.viewpoint) return Array<number>(turns.length + 1).fill(0);
  const leadOf = (robots: readonly { player: number }[]): number =>
    robots.reduce((lead, { player }) => lead + (player ? -1 : 1), 0);
  const history = [leadOf(match.header.board.units)];
  for (const facts of turns) history.push(history.at(-1)! + leadOf(facts.all('spawn')) + swingOf(facts));
  return history;
}

/** For each position, whether another player is ahead there. */
function leadChanges(match: ClashMatch, history: readonly number[]): (LeadChange | undefined)[] {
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
    const isNeverLevel = history.slice(index).every((later) => later !== 0);
    if (!isForGood) return { words: 'takes the lead', player, worth: WORTH.lead };
    if (deficit < COMEBACK_DEFICIT)
      return { words: `takes the lead${isNeverLevel ? ' for good' : ''}`, player, worth: WORTH.leadForGood };
    return { words: `comes back from ${deficit} robots behind`, player, worth: WORTH.comeback + deficit };
  });
}

/** How many more robots player 1 lost than player 0. */
function swingOf(facts: TurnFacts): number {
  return facts.all('death').reduce((sum, { unit }) => sum + (facts.robot(unit).player ? 1 : -1), 0);
}

function titleOf(feat: Feat, news: Omit<LeadChange, 'worth'> | undefined, names: string[]): string {
  const { name, player, namesRobot } = feat;
  const deed = player === undefined || namesRobot ? name : `${name} by ${names[player]}`;
  if (!news) return deed;
  const told = `${names[news.player]} ${news.words}`;
  return player === undefined || player === news.player ? `${name}: ${told}` : `${deed}, but ${told}`;
}

/** A turn is worth what it did to the lead while the match was open, and then how good it is to watch. */
export function clashMoments(match: ClashMatch): Moment[] {
  const names = distinctNames(match.header.players);
  const allFacts = match.turns.map((turn) => new TurnFacts(match, turn));
  const history = leads(match, allFacts);
  const changes = leadChanges(match, history);
  const turns = allFacts.flatMap((facts, index) => {
    const [feat, swing, change] = [bestFeat(facts, names), swingOf(facts), changes[index + 1]];
    if (!feat) return [];
    const stakes = 1 / (1 + Math.abs(history[index]!) / SAFE_LEAD);
    const helpsWinner = swing !== 0 && Number(swing < 0) === match.result?.winner;
    const interest =
      stakes *
      (helpsWinner ? FOR_THE_WINNER : 1) *
      (WORTH.robotGained * Math.abs(swing) + feat.spectacle + (change?.worth ?? 0));
    return { turn: facts.turn, feat, swing, change, interest };
  });
  const [largest] = turns.toSorted(
    (a, b) => Math.abs(b.swing) - Math.abs(a.swing) || b.interest - a.interest,
  );
  return turns.map(({ turn, feat, swing, change, interest }) => {
    const isLargest = turn === largest!.turn && swing !== 0;
    const gain = { words: `gains ${plural(Math.abs(swing), 'robot')}`, player: Number(swing < 0) };
    const news = change ?? (Math.abs(swing) > 1 || isLargest ? gain : undefined);
    const saysGain = feat.kind === 'rout' || (feat.player === gain.player && !feat.namesRobot);
    const { kind, robots, phase } = feat;
    return {
      from: turn,
      to: turn,
      title: titleOf(feat, news === gain && saysGain ? undefined : news, names),
      interest: interest + (isLargest ? WORTH.largestSwing : 0),
      kind,
      focus: robots.map(({ x, y }) => ({ x, y })),
      units: robots.map(({ id }) => id),
      phase,
    };
  });
}
