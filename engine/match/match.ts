import { withResult } from '../../formats/replay/digest.ts';
import type {
  Answer,
  FailureReason,
  Header,
  Replay,
  Result,
  Turn,
  Verdict,
} from '../../formats/replay/model.ts';
import type { Game } from '../game/game.ts';
import { clipVerdict } from '../replay/summary.ts';
import type { Bot, Player } from './bot.ts';
import { failuresIn } from './disqualification.ts';
import { type RunOptions, Seat } from './seat.ts';
import { Stepper } from './stepper.ts';

/** What is decided before the bots have their say. */
export interface Script {
  /** Recorded turns. Those up to `keep` stand as they are; where chance is recorded, later ones supply it. */
  past?: { turns: readonly Turn[]; keep: number };
  /** It shows a few turns, and nobody wins it. */
  isExample?: boolean;
  /** Lines that replace a bot's choice for some units on a turn. */
  overrides?(turn: number): ReadonlyMap<number, string> | undefined;
}

/** A match that is played as its turns are asked for. Leaving the loop early stops its bots. */
export class Match implements AsyncIterable<Turn> {
  /** @internal It is there from the first turn on. */
  stepper: Stepper | undefined;
  /** @internal Hears whose answer the match is about to wait for. */
  onAsk: ((player: number) => void) | undefined;
  private readonly turns: Turn[] = [];
  private readonly playing: AsyncGenerator<Turn, void>;
  private result: Result | null = null;
  private finished = false;

  constructor(
    /** @internal */
    readonly game: Game,
    readonly header: Header,
    private readonly bots: readonly Bot[],
    private readonly options: RunOptions,
    private readonly script: Script = {},
  ) {
    this.playing = this.play();
  }

  /** All that has been played so far. It has no result until the match is over. */
  get replay(): Replay {
    const { header, turns } = this;
    this.result ??= withResult(header, turns, this.verdict).result;
    return { header, turns: [...turns], result: this.result };
  }

  /** @internal The result without its digest, which takes longer to work out than a quick match takes to play. */
  get verdict(): Verdict | undefined {
    const { game, header, stepper } = this;
    if (!this.finished || !stepper) return undefined;
    return this.script.isExample ? clipVerdict({ game, header }, stepper.board()) : stepper.verdict();
  }

  [Symbol.asyncIterator](): AsyncIterator<Turn> {
    return this.playing;
  }

  /** Plays whatever is left. After a loop over the match was left early, nothing is, and the replay stays incomplete. */
  async finish(): Promise<Replay> {
    while (!(await this.playing.next()).done);
    return this.replay;
  }

  private async *play(): AsyncGenerator<Turn, void> {
    const { game, header } = this;
    const stepper = (this.stepper = Stepper.at(game, header));
    const players: Player[] = [];
    const stopped = new Set<number>();
    const stop = async (player: number): Promise<void> => {
      if (stopped.has(player)) return;
      stopped.add(player);
      await players[player]!.close?.();
    };
    try {
      for (const bot of this.bots) players.push(await bot.start(game, players.length));
      const seats = players.map(
        (player, index) => new Seat(player, header.players[index]!.name, game.protocol, header, this.options),
      );
      while (!stepper.over) {
        const turn = await this.playTurn(stepper, seats);
        for (const [player, { plan }] of seats.entries()) {
          if (turn.answers[player]!.orders.length > 0) plan.afterTurn(() => stepper.board(), turn.events);
          // One that is stuck in a loop would slow the others down.
          if (stepper.failures[player]) await stop(player);
        }
        this.turns.push(turn);
        yield turn;
      }
      this.finished = true;
    } finally {
      await Promise.all(players.map((_, player) => stop(player)));
    }
  }

  /** Bots are asked one after the other, as on CodinGame, so that neither slows the other down. */
  private async playTurn(stepper: Stepper, seats: Seat[]): Promise<Turn> {
    const { past } = this.script;
    const recorded = past?.turns[this.turns.length];
    const turn = stepper.position + 1;
    const movers = stepper.begin(recorded);
    const overrides = this.script.overrides?.(turn);
    const answers: Answer[] = [];
    const failures: (FailureReason | null)[] = seats.map(() => null);
    for (let player = 0; player < seats.length; player++) {
      const seat = seats[player]!;
      const units = movers[player];
      if (!units) {
        answers.push({ orders: [], asked: false });
        continue;
      }
      this.onAsk?.(player);
      const prompt = { turn, units, view: () => stepper.referee.view(player) };
      if (past && recorded && turn <= past.keep) {
        answers.push(recorded.answers[player]!);
        failures[player] = failuresIn(recorded)[player]!;
        await seat.catchUp(prompt, recorded.answers[player]!);
      } else {
        const asked = seat.consult(prompt);
        const exchange = asked instanceof Promise ? await asked : asked;
        answers.push(seat.answer(prompt, exchange, (order) => stepper.objection(player, order), overrides));
        failures[player] = seat.failure?.reason ?? null;
      }
    }
    return stepper.settle(answers, failures);
  }
}
