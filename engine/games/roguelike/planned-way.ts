import type { Answer, Turn } from '../../../formats/replay/model.ts';
import type { Recording } from '../../game/game.ts';
import { heroOf, type Point, type RogueBoard, TYPES } from './board.ts';
import type { RogueEvent } from './events.ts';
import { Maze, STEPS } from './maze.ts';
import { goesOn, orderOf, readPlan } from './orders.ts';
import type { RogueRules } from './rules.ts';

type Match = Recording<RogueRules, RogueBoard, RogueEvent>;

/** A plan can be far longer than anyone could follow on the board. */
const LONGEST_WAY = 300;

const mazes = new WeakMap<object, Maze>();

function commandsIn(output: string | undefined): string[] {
  try {
    return readPlan(output ?? '').map(({ command }) => command);
  } catch {
    return [];
  }
}

function answerOf({ answers }: Turn): Answer {
  return answers[0]!;
}

/** The orders that are still to run at a position, the running one first. */
function ordersAhead(match: Match, position: number): string[] {
  const { turns, header } = match;
  const now = position - header.position;
  const asked = turns.findLastIndex((turn, index) => index <= now && answerOf(turn).asked);
  const nextAsked = turns.findIndex((turn, index) => index > now && answerOf(turn).asked);
  const commandsOf = (some: Turn[]): string[] =>
    some.flatMap((turn) => answerOf(turn).orders[0]?.command ?? []);
  // Published replays and clips may not have the bot's line, and a fork may have left its plan.
  const carriedOut = commandsOf(turns.slice(now, nextAsked < 0 ? undefined : nextAsked));
  if (asked < 0 || carriedOut.length === 0) return carriedOut;
  const plan = commandsIn(answerOf(turns[asked]!).output);
  const hero = heroOf(match.boardAt(header.position + asked));
  for (const { events } of turns.slice(asked, now)) {
    for (const event of events.filter((event) => event.type === 'step')) {
      hero.x += STEPS[event.direction].x;
      hero.y += STEPS[event.direction].y;
    }
    if (plan[0] && !goesOn(plan[0], hero, events)) plan.shift();
  }
  return plan[0] === carriedOut[0] ? plan : carriedOut;
}

/** The cells that the hero means to step on from a position, as far as its bot has said. */
export function plannedWay(match: Match, position: number): Point[] {
  const { board } = match.header;
  const maze = mazes.get(board) ?? new Maze(board.maze);
  mazes.set(board, maze);
  const exits = board.units.filter(({ type }) => type === TYPES.exit).map((exit) => maze.cell(exit));
  const way = [maze.cell(heroOf(match.boardAt(position)))];
  for (const command of ordersAhead(match, position)) {
    const order = /^MOVE \d+ \d+$/.test(command) && orderOf(command);
    if (order && maze.contains(order) && maze.isFloor(maze.cell(order))) {
      way.push(...maze.way(way.at(-1)!, maze.cell(order)));
    }
    if (way.length > LONGEST_WAY) break;
  }
  const end = way.findIndex((cell) => exits.includes(cell));
  return way.slice(1, end < 0 ? undefined : end + 1).map((cell) => maze.point(cell));
}
