import { InputError } from '../../../formats/errors.ts';
import type { Turn } from '../../../formats/replay/model.ts';
import { quote } from '../../../formats/text.ts';
import type { Referee, Setup } from '../../game/game.ts';
import { Random } from '../../game/random.ts';
import { ACTIONS, CommandTable, Phase } from './commands.ts';
import type { ClashBoard, ClashEvent } from './events.ts';
import { Field } from './field.ts';
import { Phases } from './phases.ts';
import { Lineup, type Robot } from './robot.ts';
import type { ClashRules } from './rules.ts';
import { Torus } from './torus.ts';
import { type ClashView, TeamView } from './view.ts';

/** Adds two robots for each player, mirrored so that neither has the better place. It may find no room. */
export function spawnRound(field: Field, random: Random, rules: ClashRules): Robot[] {
  const { torus, grid, freeCount } = field;
  if (freeCount < 4) return [];

  for (let attempt = 0; attempt < rules.spawnTries; attempt++) {
    const a = field.freeCell(random.below(freeCount));
    const b = random.shuffle(torus.squares[a]!.slice())[0]!;
    const mirrorA = torus.mirror(a);
    const mirrorB = torus.mirror(b);
    const areDistinct = a !== b && a !== mirrorA && a !== mirrorB && b !== mirrorB;
    // The corner is its own mirror, so it fails that test.
    if (!areDistinct || grid[b] || grid[mirrorA] || grid[mirrorB]) continue;
    const hp = rules.robotHp;
    return [field.add(0, a, hp), field.add(0, mirrorB, hp), field.add(1, mirrorA, hp), field.add(1, b, hp)];
  }
  return [];
}

const ACTION_OF = new CommandTable((command) => ACTIONS.get(command));

function idsOf(team: readonly Robot[]): number[] {
  const ids = Array<number>(team.length);
  for (let place = 0; place < team.length; place++) ids[place] = team[place]!.id;
  return ids;
}

/** Runs the turns of one match, and owns its chance: the action order and the spawns. */
export class ClashReferee implements Referee<ClashBoard, ClashEvent, ClashView> {
  readonly checksCommands = true;
  private readonly rules: ClashRules;
  private readonly random: Random;
  private readonly field: Field;
  private readonly phases: Phases;
  private readonly lineup = new Lineup();
  private position: number;
  /** For each player, its robots in this turn's action order. */
  private teams: Robot[][] = [[], []];
  private recorded: Turn<ClashEvent> | undefined;

  constructor({ rules, seed, from }: Setup<ClashRules, ClashBoard>) {
    const { width, height } = from?.board ?? rules;
    this.rules = rules;
    this.random = new Random(seed);
    this.field = new Field(Torus.of(width, height));
    this.phases = new Phases(this.field, rules);
    this.position = from?.position ?? 0;
    if (!from) this.spawnRounds(rules.firstSpawnRounds);
    for (const { id, player, x, y, hp } of from?.board.units ?? []) {
      const cell = this.field.torus.cell(x, y);
      if (this.field.grid[cell]) throw new InputError(`Two robots stand on (${x}, ${y}).`);
      this.field.add(player, cell, hp, id);
    }
  }

  get over(): boolean {
    return this.position >= this.rules.turns;
  }

  board(): ClashBoard {
    return this.field.board();
  }

  begin(recorded?: Turn<ClashEvent>): number[][] {
    this.recorded = recorded;
    this.teams = [this.actionOrder(0), this.actionOrder(1)];
    return [idsOf(this.teams[0]!), idsOf(this.teams[1]!)];
  }

  view(player: number): ClashView {
    return new TeamView(this.field, player, this.teams[player]!);
  }

  resolve(commands: readonly (readonly string[])[], events?: ClashEvent[]): void {
    const { lineup } = this;
    const { torus } = this.field;
    lineup.clear();
    let rank = 0;
    for (let player = 0; player < this.teams.length; player++) {
      const team = this.teams[player]!;
      const lines = commands[player]!;
      for (let place = 0; place < team.length; place++) {
        const robot = team[place]!;
        const command = lines[place]!;
        const action = ACTION_OF.get(command);
        if (action === undefined) throw new InputError(`${quote(command)} is not a command.`);
        robot.phase = action.phase;
        robot.direction = action.direction;
        robot.target = torus.neighbour(robot.cell, action.direction);
        robot.rank = rank++;
        lineup.add(robot);
      }
    }
    this.phases.play(lineup, events);
    this.endTurn(events);
  }

  forfeit(events?: ClashEvent[]): void {
    this.endTurn(events);
  }

  private actionOrder(player: number): Robot[] {
    const team = this.field.teamOf(player);
    const orders = this.recorded?.answers[player]?.orders;
    if (!orders) return this.random.shuffle(team);
    // In a fork the team may differ from the recorded one; robots that were not in it come last.
    const places = new Map(orders.map(({ unit }, place) => [unit, place]));
    const placeOf = ({ id }: Robot): number => places.get(id) ?? orders.length + id;
    return team.sort((a, b) => placeOf(a) - placeOf(b));
  }

  private endTurn(events: ClashEvent[] | undefined): void {
    this.position++;
    const isDue = this.position % this.rules.spawnEvery === 0 && !this.over;
    if (!isDue && !this.recorded) return;
    const spawned = this.recorded
      ? this.spawnAsRecorded(this.recorded)
      : this.spawnRounds(this.rules.spawnRounds);
    const { torus } = this.field;
    for (const { id, player, cell, hp } of spawned) {
      events?.push({
        type: 'spawn',
        phase: Phase.explode,
        unit: id,
        player,
        x: torus.x(cell),
        y: torus.y(cell),
        hp,
      });
    }
  }

  private spawnRounds(rounds: number): Robot[] {
    const spawned: Robot[] = [];
    for (let round = 0; round < rounds; round++)
      spawned.push(...spawnRound(this.field, this.random, this.rules));
    return spawned;
  }

  /** In a fork a recorded cell may be taken, and that robot then stays away. */
  private spawnAsRecorded({ events }: Turn<ClashEvent>): Robot[] {
    const { field } = this;
    return events.flatMap((event) => {
      if (event.type !== 'spawn') return [];
      const cell = field.torus.cell(event.x, event.y);
      return field.grid[cell] ? [] : [field.add(event.player, cell, this.rules.robotHp, event.unit)];
    });
  }
}
