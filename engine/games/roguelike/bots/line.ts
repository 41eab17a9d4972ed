import { isMonster, TYPE_NAMES } from '../board.ts';
import { type Dungeon, NOTHING, type State } from '../dungeon.ts';
import { commandOf, type HeroOrder } from '../orders.ts';

/** A game as a bot imagines it, by its last turn. */
export interface Line {
  state: State;
  /** Absent at the start. */
  before?: Line;
  order?: HeroOrder;
}

export function extend(dungeon: Dungeon, before: Line, order: HeroOrder): Line {
  return { state: dungeon.play(before.state, order), before, order };
}

export function moveTo({ maze }: Dungeon, cell: number): HeroOrder {
  const { x, y } = maze.point(cell);
  return { attack: null, x, y };
}

/** Runs one `MOVE` to its end. */
export function walk(dungeon: Dungeon, line: Line, goal: number): Line {
  const order = moveTo(dungeon, goal);
  while (!line.state.outcome && line.state.cell !== goal) line = extend(dungeon, line, order);
  return line;
}

export function finalScore({ state }: Line): number {
  return state.outcome === 'escaped' ? state.score : 0;
}

export function turnsOf(line: Line): Line[] {
  const turns: Line[] = [];
  for (let turn = line; turn.before; turn = turn.before) turns.push(turn);
  return turns.reverse();
}

/** What the hero is after on this turn, if the turn achieves anything. */
function purposeOf(dungeon: Dungeon, { state, before }: Line): string | undefined {
  if (state.outcome === 'escaped') return 'To the exit';
  const index = state.left.findIndex((value, at) => value !== before!.state.left[at]);
  if (index === NOTHING) return undefined;
  const { type } = dungeon.entities[index]!;
  if (!isMonster(type)) return `To the ${TYPE_NAMES[type]}`;
  return `Fight the ${TYPE_NAMES[type]}`;
}

/** How many of these steps, from the first, one `MOVE` can stand for. */
function strideOf(dungeon: Dungeon, from: number, steps: number[]): number {
  const retraces = (count: number): boolean =>
    dungeon.maze.way(from, steps[count - 1]!).join() === steps.slice(0, count).join();
  let count = 1;
  while (count < steps.length && retraces(count + 1)) count++;
  return count;
}

/** The line as an answer: few orders, each with a message that says what it is for. */
export function answerFor(dungeon: Dungeon, line: Line): string {
  const orders: string[] = [];
  let from = dungeon.start.cell;
  let steps: number[] = [];
  for (const turn of turnsOf(line)) {
    const moved = turn.state.cell !== turn.before!.state.cell;
    if (moved) steps.push(turn.state.cell);
    const purpose = purposeOf(dungeon, turn) ?? (turn === line ? 'As far as I get' : undefined);
    if (!purpose) continue;
    while (steps.length > 0) {
      const count = strideOf(dungeon, from, steps);
      from = steps[count - 1]!;
      steps = steps.slice(count);
      orders.push(`${commandOf(moveTo(dungeon, from))} ${purpose}`);
    }
    if (!moved) orders.push(`${commandOf({ ...turn.order!, attack: turn.order!.attack ?? 0 })} ${purpose}`);
  }
  return orders.join(';');
}

/** The cells of the entities of a type. */
export function cellsOf({ entities, maze }: Dungeon, wanted: number): number[] {
  return entities.filter(({ type }) => type === wanted).map((entity) => maze.cell(entity));
}
