import type { Situation } from '../../../analysis/reviewer.ts';
import { ATTACK, EXPLODE, HOLD, MOVE } from '../bots/boss/actions.ts';
import { ACTIONS, type Command, COMMANDS } from '../commands.ts';
import type { ClashBoard, ClashEvent } from '../events.ts';
import { Field } from '../field.ts';
import { Phases } from '../phases.ts';
import { Lineup } from '../robot.ts';
import type { ClashRules } from '../rules.ts';
import { Torus } from '../torus.ts';

/** A robot at the start of a turn. */
export interface Actor {
  readonly id: number;
  readonly player: number;
  readonly cell: number;
  readonly hp: number;
}

const ACTION_LIST = COMMANDS.map((command) => ACTIONS.get(command)!);

/** Plays one turn of a few robots again and again, by the referee's own phases. */
export class Simulator {
  readonly torus: Torus;
  private readonly field: Field;
  private readonly phases: Phases;
  private readonly lineup = new Lineup();

  constructor({ width, height }: ClashBoard, rules: ClashRules) {
    this.torus = Torus.of(width, height);
    this.field = new Field(this.torus);
    this.phases = new Phases(this.field, rules);
  }

  /** The field is good until the next call. */
  setUp({ units }: ClashBoard): Field {
    const { field, torus } = this;
    field.clear();
    for (const { id, player, x, y, hp } of units) field.add(player, torus.cell(x, y), hp, id);
    return field;
  }

  /** The actors are in action order, each with an index into `COMMANDS`. The field is good until the next call. */
  play(actors: readonly Actor[], actions: readonly number[], events?: ClashEvent[]): Field {
    const { field, lineup, torus } = this;
    field.clear();
    lineup.clear();
    for (let rank = 0; rank < actors.length; rank++) {
      const { id, player, cell, hp } = actors[rank]!;
      const { phase, direction } = ACTION_LIST[actions[rank]!]!;
      const robot = field.add(player, cell, hp, id);
      robot.phase = phase;
      robot.direction = direction;
      robot.target = torus.neighbour(cell, direction);
      robot.rank = rank;
      lineup.add(robot);
    }
    this.phases.play(lineup, events);
    return field;
  }
}

/** The robots around one that is to decide, which are all that its command can matter to within a turn. */
export interface Skirmish {
  /** In action order. */
  actors: Actor[];
  /** For each, an index into `COMMANDS`. */
  actions: number[];
  /** The place of the one that decides. */
  self: number;
}

/** A replay may hold any text as a command. What is none counts as a guard. */
export function actionOf(command: string | undefined): number {
  const action = COMMANDS.indexOf(command as Command);
  return action < 0 ? HOLD : action;
}

/** Across and down from one cell to another, the short way round. */
function gapsBetween(torus: Torus, from: number, to: number): [number, number] {
  const across = Math.abs(torus.x(from) - torus.x(to));
  const down = Math.abs(torus.y(from) - torus.y(to));
  return [Math.min(across, torus.width - across), Math.min(down, torus.height - down)];
}

export function stepsBetween(torus: Torus, from: number, to: number): number {
  const [across, down] = gapsBetween(torus, from, to);
  return across + down;
}

export function isInBlast(torus: Torus, bomb: number, cell: number): boolean {
  return Math.max(...gapsBetween(torus, bomb, cell)) <= 1;
}

export function isMove(action: number): boolean {
  return action >= MOVE && action < ATTACK;
}

/** The cell that a move or an attack is aimed at. */
export function targetOf(torus: Torus, cell: number, action: number): number | undefined {
  return action === HOLD || action === EXPLODE ? undefined : torus.neighbour(cell, (action - MOVE) % 4);
}

/** Where a robot means to end the turn. */
export function endOf(torus: Torus, cell: number, action: number): number {
  return isMove(action) ? targetOf(torus, cell, action)! : cell;
}

/** Whether its move, attack or blast is aimed at a cell on which a friend means to end the turn. */
export function aimsAtFriend(torus: Torus, { actors, actions, self }: Skirmish): boolean {
  const { cell, player } = actors[self]!;
  const action = actions[self]!;
  return actors.some((other, place) => {
    if (other.player !== player || place === self) return false;
    const end = endOf(torus, other.cell, actions[place]!);
    if (action === EXPLODE) return isInBlast(torus, cell, end);
    const isSwap = isMove(action) && end === cell && other.cell === targetOf(torus, cell, action);
    return isSwap || end === targetOf(torus, cell, action);
  });
}

/** Those of the turn's actors that are within a straight-line distance of the robot. */
export function skirmishAround(
  torus: Torus,
  all: readonly Actor[],
  { unit, commands }: Situation<ClashBoard>,
  radius: number,
): Skirmish {
  const { cell } = all.find(({ id }) => id === unit)!;
  const actors = all.filter((other) => {
    const [across, down] = gapsBetween(torus, cell, other.cell);
    return across * across + down * down <= radius * radius;
  });
  return {
    actors,
    actions: actors.map(({ id }) => actionOf(commands.get(id))),
    self: actors.findIndex(({ id }) => id === unit),
  };
}
