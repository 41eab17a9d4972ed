import { ACTIONS, COMMANDS } from '../commands.ts';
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
export class Sandbox {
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
