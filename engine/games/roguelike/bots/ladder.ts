import type { BuiltInBot } from '../../../game/game.ts';
import type { Dungeon } from '../dungeon.ts';
import type { RogueView } from '../protocol.ts';
import { bestSimpleGame, solve } from '../solver/solve.ts';
import { thinking } from './belief.ts';
import { answerFor, type Line } from './line.ts';
import { lookahead } from './lookahead.ts';
import { findRoute, ROUTES } from './pathfinder.ts';
import { walker } from './walker.ts';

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
  walker: { summary: 'Goes straight to the nearest exit.', create: () => thinking(walker) },
  lookahead: {
    summary: 'Tries the nearest monsters and potions, three deep, and then heads for the exit.',
    create: () => thinking(lookahead),
  },
  pathfinder: {
    summary: 'Plans whole routes around, past or through the monsters, with detours for potions.',
    create: () => thinking(pathfinder),
  },
  solver: {
    summary: 'Searches whole games, and sends the best as one plan.',
    options: {
      nodes: { default: 200_000, min: 1, max: 100_000_000 },
      euclidean: { default: 0, min: 0, max: 1 },
    },
    create: ({ nodes, euclidean }) =>
      thinking((dungeon, first) => solver(dungeon, first, nodes!), euclidean ? 'euclidean' : 'manhattan'),
  },
};
