import type { BuiltInBot, Strategy } from '../../../game/game.ts';
import { isMonster, potionOf, type RogueUnit, TYPES } from '../board.ts';
import { Dungeon } from '../dungeon.ts';
import type { RogueView } from '../protocol.ts';
import type { RogueRules } from '../rules.ts';
import { bestSimpleGame, solve } from '../solver/solve.ts';
import { answerFor, type Line } from './line.ts';
import { lookahead, walker } from './simple.ts';
import { findRoute, ROUTES } from './pathfinder.ts';
import DEFAULT_RULES from '../rules.json';

/** The dungeon as a bot knows it: what the protocol shows, and the default rules for all that it does not. */
function buildDungeon(view: RogueView, turn: number, distance: string): Dungeon {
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
function dungeonBot(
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
    last = buildDungeon({ ...view, startScore }, turn, distance);
    return [answer(last, steps === undefined)];
  };
}

/** A whole plan leads to another question only after a surprise, and that answer has far less time. */
const LATER_SHARE = 1 / 30;

/** With more entities than this a turn takes longer to simulate, so it counts as more than one node. */
const CROWDED = 100;

function answer(dungeon: Dungeon, line: Line | undefined): string {
  return (line && answerFor(dungeon, line)) || walker(dungeon);
}

function pathfinder(dungeon: Dungeon, first: boolean): string {
  return answer(dungeon, findRoute(dungeon, first ? ROUTES : ROUTES * LATER_SHARE));
}

function solver(dungeon: Dungeon, first: boolean, effort: number): string {
  const nodes = effort * Math.min(1, CROWDED / dungeon.entities.length);
  const line = first ? solve(dungeon, nodes, bestSimpleGame(dungeon)) : solve(dungeon, nodes * LATER_SHARE);
  return answer(dungeon, line);
}

export const rogueBots: Record<string, BuiltInBot<RogueView>> = {
  walker: { summary: 'Goes straight to the nearest exit.', create: () => dungeonBot(walker) },
  lookahead: {
    summary: 'Tries the nearest monsters and potions, three deep, and then heads for the exit.',
    create: () => dungeonBot(lookahead),
  },
  pathfinder: {
    summary: 'Plans whole routes around, past or through the monsters, with detours for potions.',
    create: () => dungeonBot(pathfinder),
  },
  solver: {
    summary: 'Searches whole games, and sends the best as one plan.',
    options: {
      nodes: { default: 200_000, min: 1, max: 100_000_000 },
      euclidean: { default: 0, min: 0, max: 1 },
    },
    create: ({ nodes, euclidean }) =>
      dungeonBot((dungeon, first) => solver(dungeon, first, nodes!), euclidean ? 'euclidean' : 'manhattan'),
  },
};
