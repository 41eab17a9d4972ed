import type { Game, Mistake, Recording } from '../../game/game.ts';
import { unitOn } from '../../game/units.ts';
import { ATTACK_NAMES, heroOf, type RogueBoard } from './board.ts';
import type { RogueEvent } from './events.ts';
import { nameUnit, REFUSAL_WORDS } from './playback.ts';
import { inRange, type RogueRules } from './rules.ts';

type Match = Recording<RogueRules, RogueBoard, RogueEvent>;
type Attack = Extract<RogueEvent, { type: 'attack' }>;
type Finding = Pick<Mistake, 'kind' | 'text'> | undefined;

/** A cheaper attack in range that would have taken as much off the monster. */
function wastedMagic(event: Attack, board: RogueBoard, rules: RogueRules): Finding {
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
  return { kind: 'wasted-magic', text: `The hero spends ${event.cost} MP on ${nameUnit(target)}; ${better}` };
}

/** The first attack on each monster that was still alive when the hero escaped. */
function unfinishedFights(match: Match): Map<RogueEvent, Finding> {
  const end = match.boardAt(match.header.position + match.turns.length);
  const attacks = match.turns.flatMap(({ events }) => events.filter((event) => event.type === 'attack'));
  const findings = new Map<RogueEvent, Finding>();
  for (const survivor of end.outcome === 'escaped' ? end.units : []) {
    const own = attacks.filter(({ target }) => target === survivor.id);
    const text = `The hero attacks ${nameUnit(survivor)} but never kills it, and a wounded monster hits as hard`;
    if (own[0]) findings.set(own[0], { kind: 'unfinished-fight', text });
  }
  return findings;
}

function find(match: Match): Mistake[] {
  const { rules, board } = match.header;
  const unfinished = unfinishedFights(match);
  return match.turns.flatMap(({ turn, answers, events }) => {
    const examine = (event: RogueEvent): Finding[] => {
      if (event.type === 'attack')
        return [wastedMagic(event, match.boardAt(turn - 1), rules), unfinished.get(event)];
      if (event.type === 'refusal') {
        const command = answers[0]?.orders[0]?.command ?? 'The order';
        return [{ kind: 'refused-order', text: `${command} is refused: ${REFUSAL_WORDS[event.reason]}` }];
      }
      if (event.type !== 'wait') return [];
      return [{ kind: 'idle-turn', text: 'The hero waits, which gains nothing: monsters never move' }];
    };
    return events.flatMap((event) =>
      examine(event).flatMap((finding) =>
        finding ? [{ ...finding, turn, phase: event.phase, player: 0, unit: heroOf(board).id }] : [],
      ),
    );
  });
}

export const rogueMistakes: Game<RogueRules, RogueBoard, RogueEvent>['mistakes'] = {
  kinds: {
    'refused-order': 'An order that could not be done, and cost a turn',
    'wasted-magic': 'An attack for which a cheaper one would have done',
    'unfinished-fight': 'Attacks on a monster that was still alive when the hero escaped',
    'idle-turn': 'A turn spent waiting',
  },
  find,
};
