import { InputError } from '../../formats/errors.ts';
import type { Answer, Board, GameEvent, Header, Order, Turn, Verdict } from '../../formats/replay/model.ts';
import type { Game, Referee, Setup } from '../game/game.ts';
import { ownOrderId } from '../game/units.ts';
import { disqualifications, type Failures } from './disqualification.ts';

/** For each player, the ids that it is to give orders for, or null if it is not asked. */
export type Movers = readonly (readonly number[] | null)[];

export function commandsOf({ orders }: Answer): string[] {
  const commands = Array<string>(orders.length);
  for (let place = 0; place < orders.length; place++) commands[place] = orders[place]!.command;
  return commands;
}

/** Takes a match from turn to turn. Its commands may come from anywhere: bots, a replay or a user. */
export class Stepper {
  position: number;
  failures: Failures;
  readonly referee: Referee;

  constructor(
    private readonly game: Game,
    private readonly setup: Setup,
    private readonly chance: Header['chance'] = 'seeded',
  ) {
    this.referee = game.createReferee(setup);
    this.position = setup.from?.position ?? 0;
    this.failures = Array<null>(setup.players ?? game.players).fill(null);
  }

  /** At the start of the match or clip that a header describes. */
  static at(game: Game, header: Header): Stepper {
    const { rules, board, position, seed, chance, players } = header;
    const from =
      game.usesChance && chance === 'seeded' ? undefined : { board: structuredClone(board), position };
    const stepper = new Stepper(
      game,
      { rules, seed: BigInt(seed ?? 0), players: players.length, from },
      chance,
    );
    stepper.failures = disqualifications({ header, turns: [] }).map((failure) => failure?.reason ?? null);
    return stepper;
  }

  get over(): boolean {
    const isStopped = this.game.playsOn ? !this.failures.includes(null) : this.failures.some(Boolean);
    return isStopped || this.referee.over || this.position >= this.setup.rules.turns;
  }

  board(): Board {
    return this.referee.board();
  }

  /** Starts the next turn. `recorded` supplies its chance, unless the seed does. */
  begin(recorded?: Turn): Movers {
    const { referee, failures, game } = this;
    const teams = referee.begin(this.chance === 'recorded' ? recorded : undefined);
    const movers = Array<Movers[number]>(failures.length);
    for (let player = 0; player < movers.length; player++) {
      if (failures[player] || referee.isToMove?.(player) === false) movers[player] = null;
      else movers[player] = game.protocol.linePer === 'player' ? [ownOrderId(player)] : teams[player]!;
    }
    return movers;
  }

  /** The game's reason why a command is illegal on this turn, if it is. */
  objection(player: number, { unit, command }: Order): string | undefined {
    try {
      this.referee.checkCommand?.({ player, unit, command });
      return undefined;
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  }

  /** Plays the turn. It is recorded only if there are `events` to fill. */
  resolve(commands: readonly (readonly string[])[], events?: GameEvent[]): void {
    this.referee.resolve(commands, events);
    this.position++;
  }

  /** Ends the turn on these answers, and gives its record. Unless the game plays on, a failure keeps it from being played. */
  settle(answers: Answer[], failures: Failures): Turn {
    const events: GameEvent[] = [];
    failures.forEach((reason, player) => {
      if (!reason) return;
      events.push({ type: 'disqualification', phase: 0, player, reason });
      this.failures = this.failures.with(player, reason);
    });
    if (events.length === 0 || this.game.playsOn) {
      failures.forEach((reason, player) => reason && this.referee.dropOut?.(player, events));
      this.resolve(
        answers.map((answer, player) => (failures[player] ? [] : commandsOf(answer))),
        events,
      );
    } else {
      this.referee.forfeit?.(events);
      this.position++;
    }
    return { turn: this.position, answers, events };
  }

  verdict(): Verdict {
    return this.game.judge(this.board(), this.failures, this.setup.rules);
  }
}
