import type { Strategy } from '../../../game/game.ts';
import { isMonster, potionOf, type RogueUnit, TYPES } from '../board.ts';
import { Dungeon } from '../dungeon.ts';
import type { RogueView } from '../protocol.ts';
import DEFAULT_RULES from '../rules.json';
import type { RogueRules } from '../rules.ts';

/** The dungeon as a bot knows it: what the protocol shows, and the default rules for all that it does not. */
function imagine(view: RogueView, turn: number, distance: string): Dungeon {
  const { maze, startScore, hero, damages, entities } = view;
  const rules: RogueRules = { ...structuredClone(DEFAULT_RULES), distance };
  rules.attacks.forEach((attack, id) => (attack.damage = damages[id]!));
  const units = entities.map(({ id, type, x, y, value }): RogueUnit => {
    const potion = potionOf(type);
    if (potion) rules.potions[potion] = value;
    return { id, player: null, x, y, hp: isMonster(type) ? value : 0, type };
  });
  units.push({ id: units.length, player: 0, x: hero.x, y: hero.y, hp: hero.hp, type: TYPES.hero });
  const size = { width: maze[0]!.length, height: maze.length };
  const board = { ...size, maze: [...maze], units, mp: hero.mp, score: startScore, bonus: 0, outcome: null };
  // A game that goes on past the usual limit has another one.
  return new Dungeon(board, rules, turn % rules.turns);
}

/**
 * A bot that thinks about a dungeon. The protocol tells neither the turn nor the score, so it counts the turns that
 * must have passed.
 */
export function thinking(
  answer: (dungeon: Dungeon, first: boolean) => string,
  distance = DEFAULT_RULES.distance,
): Strategy<RogueView> {
  let last: Dungeon | undefined;
  let startScore: number | undefined;
  let turn = 0;
  return (view) => {
    const steps = last?.maze.stepsTo(last.start.cell)[last.maze.cell(view.hero)];
    if (steps !== undefined) turn += Math.max(1, steps);
    // As on stdin, the starting score comes only once.
    startScore ??= view.startScore;
    last = imagine({ ...view, startScore }, turn, distance);
    return [answer(last, steps === undefined)];
  };
}
