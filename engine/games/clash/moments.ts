import { plural } from '../../../formats/text.ts';
import type { Moment } from '../../game/game.ts';
import { distinctNames } from '../../game/players.ts';
import { bestFeat, type Feat, killsOn } from './feats.ts';
import { type ClashMatch, TurnFacts } from './turn-facts.ts';

/** From how many robots behind a win is a comeback. */
const COMEBACK_DEFICIT = 3;
/** What a moment's interest is made of. */
const WORTH = { robotGained: 3, lead: 2, leadForGood: 5, comeback: 6, largestSwing: 15 };
/** What helped the winner tells the match's story, and counts this many times. */
const FOR_THE_WINNER = 1.5;
/** With a lead of this many robots, what happens counts half. */
const SAFE_LEAD = 8;
/** A turn on which nobody was destroyed by the enemy counts for this share. */
const WITHOUT_KILLS = 0.03;

interface LeadChange {
  words: string;
  player: number;
  worth: number;
}

/** For each position, how many more robots player 0 has. */
function leads(match: ClashMatch, turns: readonly TurnFacts[]): number[] {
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

function titleOf(
  feat: Feat | undefined,
  news: Omit<LeadChange, 'worth'> | undefined,
  names: string[],
): string {
  const told = news && `${names[news.player]} ${news.words}`;
  const isTheirs = feat?.player === undefined || feat.player === news?.player;
  if (feat && told && isTheirs) return `${feat.name}: ${told}`;
  const deed =
    feat &&
    (feat.player === undefined || feat.namesRobot ? feat.name : `${feat.name} by ${names[feat.player]}`);
  return [deed, told].filter(Boolean).join(', but ');
}

/** A turn is worth what it did to the lead while the match was open, and then how good it is to watch. */
export function clashMoments(match: ClashMatch): Moment[] {
  const names = distinctNames(match.header.players);
  const allFacts = match.turns.map((turn) => new TurnFacts(match, turn));
  const history = leads(match, allFacts);
  const changes = leadChanges(match, history);
  const turns = allFacts.map((facts, index) => {
    const [feat, swing, change] = [
      bestFeat(facts, match.header.rules.attackDamage, names),
      swingOf(facts),
      changes[index + 1],
    ];
    const stakes =
      (killsOn(facts).length > 0 ? 1 : WITHOUT_KILLS) / (1 + Math.abs(history[index]!) / SAFE_LEAD);
    const helpsWinner = swing !== 0 && Number(swing < 0) === match.result?.winner;
    const interest =
      stakes *
      (helpsWinner ? FOR_THE_WINNER : 1) *
      (WORTH.robotGained * Math.abs(swing) + (feat?.spectacle ?? 0) + (change?.worth ?? 0));
    const fallen = facts.all('death').map(({ unit }) => facts.robot(unit));
    return { turn: facts.turn, feat, swing, change, interest, fallen };
  });
  const [largest] = turns.toSorted(
    (a, b) => Math.abs(b.swing) - Math.abs(a.swing) || b.interest - a.interest,
  );
  return turns.flatMap(({ turn, feat, swing, change, interest, fallen }) => {
    const isLargest = turn === largest!.turn && swing !== 0;
    const gain = { words: `gains ${plural(Math.abs(swing), 'robot')}`, player: Number(swing < 0) };
    const news = change ?? (Math.abs(swing) > 1 || isLargest ? gain : undefined);
    if (!feat && !news) return [];
    const saysGain = feat?.isRout ?? (feat?.player === gain.player && !feat.namesRobot);
    const robots = feat?.robots ?? fallen;
    return {
      from: turn,
      to: turn,
      title: titleOf(feat, news === gain && saysGain ? undefined : news, names),
      interest: interest + (isLargest ? WORTH.largestSwing : 0),
      focus: robots.map(({ x, y }) => ({ x, y })),
      units: robots.map(({ id }) => id),
      phase: feat?.phase,
    };
  });
}
