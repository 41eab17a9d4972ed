import { type RogueBoard, TYPES } from '../board.ts';
import { answerFor, cellsOf, extend, finalScore, type Line } from '../bots/line.ts';
import { Dungeon } from '../dungeon.ts';
import type { RogueRules } from '../rules.ts';
import { Choices } from './beam.ts';
import { bestSimpleGame, solve } from './solve.ts';

/** `yes` and `no` are proven; `unknown` is when the search found no way out, but could not try them all. */
export type Winnable =
  | { winnable: 'yes'; score: number; turns: number; plan: string }
  | { winnable: 'no' | 'unknown'; reason: string };

/** Numbers held by the positions that the full search may remember, which bounds its memory. */
const MOST_REMEMBERED = 8_000_000;

/**
 * Tries every game, but for those that reach a known position later and no stronger. Gives an escape, `null` if
 * there is none, or nothing if that takes too many nodes.
 */
export function tryEverything(dungeon: Dungeon, nodes: number): Line | null | undefined {
  const choices = new Choices(dungeon);
  const strongest = new Map<string, { hp: number; mp: number }[]>();
  const queue: Line[] = [{ state: dungeon.start }];
  const most = Math.min(nodes, MOST_REMEMBERED / (dungeon.entities.length + 10));
  for (const line of queue) {
    if (queue.length > most) return undefined;
    for (const choice of choices.from(line.state.cell)) {
      if (!choices.isOpen(line.state, choice)) continue;
      const next = extend(dungeon, line, choice);
      const { cell, left, hp, mp, outcome } = next.state;
      if (outcome === 'escaped') return next;
      const key = `${cell} ${left.join()}`;
      const rivals = strongest.get(key) ?? [];
      if (outcome || rivals.some((rival) => rival.hp >= hp && rival.mp >= mp)) continue;
      strongest.set(key, [...rivals, { hp, mp }]);
      queue.push(next);
    }
  }
  return null;
}

/** Whether the hero can reach an exit alive. Unlike a bot, this knows the rules in force. */
export function findWinnable(board: RogueBoard, rules: RogueRules, nodes: number): Winnable {
  const dungeon = new Dungeon(board, rules);
  const steps = dungeon.maze.costsTo(cellsOf(dungeon, TYPES.exit))[dungeon.start.cell]!;
  if (steps === Infinity) return { winnable: 'no', reason: 'walls cut the hero off from every exit' };
  if (steps > rules.turns) {
    return {
      winnable: 'no',
      reason: `the nearest is ${steps} steps away, and a game has ${rules.turns} turns`,
    };
  }
  const solved = solve(dungeon, nodes, bestSimpleGame(dungeon));
  const line = finalScore(solved) > 0 ? solved : tryEverything(dungeon, nodes);
  if (line === null) return { winnable: 'no', reason: 'every possible game was tried, and each is lost' };
  if (!line)
    return { winnable: 'unknown', reason: 'no way out was found, but there are too many to try them all' };
  return { winnable: 'yes', score: line.state.score, turns: line.state.turn, plan: answerFor(dungeon, line) };
}
