import type { Turn } from '../../../formats/replay/model.ts';
import type { Moment, Recording } from '../../game/game.ts';
import { unitOn } from '../../game/units.ts';
import { heroOf, type RogueBoard, type RogueUnit, TYPE_NAMES } from './board.ts';
import type { RogueEvent } from './events.ts';
import type { RogueRules } from './rules.ts';

type Match = Recording<RogueRules, RogueBoard, RogueEvent>;

/** How far into a turn the monsters have hit, and no potion has healed yet. */
const AFTER_HITS = 2 / 3;
/** Blows that are this many turns apart still belong to one fight. */
const LULL = 3;
/** A longer fight is split, so that no moment drags. */
const LONGEST = 14;
/** Shares of the hero's starting HP. */
const NEAR_DEATH = 0.15;
const HEAVY_FIRE = 0.15;

function fightsIn(turns: Turn<RogueEvent>[]): Turn<RogueEvent>[][] {
  const fights: Turn<RogueEvent>[][] = [];
  for (const turn of turns) {
    if (!turn.events.some(({ type }) => type === 'attack' || type === 'hit')) continue;
    const fight = fights.at(-1);
    if (fight && turn.turn - fight.at(-1)!.turn <= LULL && turn.turn - fight[0]!.turn < LONGEST)
      fight.push(turn);
    else fights.push([turn]);
  }
  return fights;
}

function inWords(monsters: RogueUnit[]): string {
  if (monsters.length > 1) return `${monsters.length} monsters`;
  const name = TYPE_NAMES[monsters[0]!.type]!;
  return `${/^[aeiou]/.test(name) ? 'an' : 'a'} ${name}`;
}

function fightMoment(match: Match, fight: Turn<RogueEvent>[]): Moment[] {
  const [from, to] = [fight[0]!.turn, fight.at(-1)!.turn];
  const before = match.boardAt(from - 1);
  const heroes = fight.map(({ turn }) => heroOf(match.boardAt(turn - 1 + AFTER_HITS)));
  const events = fight.flatMap((turn) => turn.events);
  const slain = events.flatMap((event) => (event.type === 'kill' ? unitOn(before, event.target) : []));
  const hits = events.filter((event) => event.type === 'hit');
  const lost = hits.reduce((sum, { damage }) => sum + damage, 0);
  const lowest = Math.min(...heroes.map(({ hp }) => hp));
  const fullHp = match.header.rules.hero.hp;
  const isClose = lowest > 0 && lowest <= fullHp * NEAR_DEATH && lost > 0;
  if (lowest === 0 || (slain.length === 0 && lost < fullHp * HEAVY_FIRE && !isClose)) return [];

  const foes = [...new Set(hits.map(({ unit }) => unit))].map((id) => unitOn(before, id));
  const deed = slain.length > 0 ? `kills ${inWords(slain)}` : `gets past ${inWords(foes)}`;
  const title = isClose
    ? `Near death: the hero ${deed} with ${lowest} HP left`
    : `The hero ${deed} ${lost > 0 ? `and loses ${lost} HP` : 'without a scratch'}`;
  const interest = slain.reduce((sum, { hp }) => sum + hp, lost) + (isClose ? 60 : 0);
  const focus = [...heroes, ...slain].map(({ x, y }) => ({ x, y }));
  const units = (slain.length > 0 ? slain : foes).map(({ id }) => id);
  const { phase } = events.findLast(({ type }) => type === 'kill' || type === 'hit' || type === 'attack')!;
  return [{ from, to, title, interest, kind: isClose ? 'near-death' : 'fight', focus, units, phase }];
}

function lastMoment(match: Match): Moment[] {
  const last = match.turns.at(-1);
  if (!last) return [];
  const board = match.boardAt(last.turn);
  const { x, y, hp } = heroOf(board);
  const moment = {
    from: Math.max(match.header.position + 1, last.turn - 2),
    to: last.turn,
    kind: board.outcome ?? undefined,
    focus: [{ x, y }],
  };
  if (board.outcome === 'escaped') {
    const isClose = hp <= match.header.rules.hero.hp * NEAR_DEATH;
    const title = isClose
      ? `Narrow escape: out with ${hp} HP and ${board.score} points`
      : `The hero escapes with ${board.score} points`;
    return [{ ...moment, title, interest: isClose ? 120 : 70 }];
  }
  const blow = last.events.findLast((event) => event.type === 'hit');
  if (board.outcome !== 'died' || !blow) return [];
  return [
    {
      ...moment,
      title: `The hero falls to the ${TYPE_NAMES[unitOn(board, blow.unit).type]}`,
      interest: 100,
      units: [blow.unit],
      phase: blow.phase,
    },
  ];
}

/** Fights, near-deaths, and the end. */
export function findMoments(match: Match): Moment[] {
  return [...fightsIn(match.turns).flatMap((fight) => fightMoment(match, fight)), ...lastMoment(match)];
}
