import type { Tagging } from '../../../analysis/reviewer.ts';
import { unitOn } from '../../../game/units.ts';
import { ATTACK_NAMES, heroOf, type RogueBoard } from '../board.ts';
import type { RogueEvent } from '../events.ts';
import { nameUnit, REFUSAL_WORDS } from '../playback.ts';
import type { RogueMatch } from './reach.ts';
import { inRange, type RogueRules } from '../rules.ts';

type Attack = Extract<RogueEvent, { type: 'attack' }>;
type Found = Pick<Tagging, 'tag' | 'text'> | undefined;

/** A cheaper attack in range that would have taken as much off the monster. */
function wastedMagic(event: Attack, board: RogueBoard, rules: RogueRules): Found {
  const target = unitOn(board, event.target);
  const [cheapest] = [...rules.attacks.entries()]
    .filter(
      ([, { range, cost, damage }]) =>
        cost < event.cost &&
        damage + board.bonus >= Math.min(event.damage, target.hp) &&
        inRange(heroOf(board), target, range, rules),
    )
    .sort(([, a], [, b]) => a.cost - b.cost);
  if (!cheapest) return undefined;
  const [id, { cost }] = cheapest;
  const better = `the ${ATTACK_NAMES[id]} (attack ${id}) does as much for ${cost} MP`;
  return { tag: 'wasted-magic', text: `The hero spends ${event.cost} MP on ${nameUnit(target)}; ${better}` };
}

/** The first attack on each monster that was still alive when the hero escaped. */
function unfinishedFights(match: RogueMatch): Map<RogueEvent, Found> {
  const end = match.boardAt(match.header.position + match.turns.length);
  const attacks = match.turns.flatMap(({ events }) => events.filter((event) => event.type === 'attack'));
  const findings = new Map<RogueEvent, Found>();
  for (const survivor of end.outcome === 'escaped' ? end.units : []) {
    const own = attacks.filter(({ target }) => target === survivor.id);
    const text = `The hero attacks ${nameUnit(survivor)} but never kills it, and a wounded monster hits as hard`;
    if (own[0]) findings.set(own[0], { tag: 'unfinished-fight', text });
  }
  return findings;
}

export function tagCommands(match: RogueMatch): Tagging[] {
  const { rules, board } = match.header;
  const unfinished = unfinishedFights(match);
  return match.turns.flatMap(({ turn, answers, events }) => {
    const examine = (event: RogueEvent): Found[] => {
      if (event.type === 'attack')
        return [wastedMagic(event, match.boardAt(turn - 1), rules), unfinished.get(event)];
      if (event.type === 'refusal') {
        const command = answers[0]?.orders[0]?.command ?? 'The order';
        return [{ tag: 'refused-order', text: `${command} is refused: ${REFUSAL_WORDS[event.reason]}` }];
      }
      if (event.type !== 'wait') return [];
      return [{ tag: 'idle-turn', text: 'The hero waits, which gains nothing: monsters never move' }];
    };
    return events.flatMap((event) =>
      examine(event).flatMap((finding) =>
        finding ? [{ ...finding, turn, phase: event.phase, player: 0, unit: heroOf(board).id }] : [],
      ),
    );
  });
}

export const ROGUE_TAGS = {
  'refused-order': 'An order that could not be done, and cost a turn',
  'wasted-magic': 'An attack for which a cheaper one would have done',
  'unfinished-fight': 'Attacks on a monster that was still alive when the hero escaped',
  'idle-turn': 'A turn spent waiting',
};
