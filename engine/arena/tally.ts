import type { Game } from '../game/game.ts';
import { ranksOf } from '../replay/summary.ts';
import { listDefeats, type Outcome } from './batch.ts';
import { type RoundResult, SeedComparison } from './head-to-head.ts';
import { combinations, type Fixture, listTables, type Schedule } from './schedule.ts';
import { type Hypotheses, meanOf, sprt } from './statistics.ts';
import { inMarginUnits, Standings } from './standings.ts';
import type { ArenaSummary, MatchReference } from './summary.ts';
import { WorstMatches } from './worst-matches.ts';

const LISTED_MAPS = 1000;

export interface Entry extends Fixture, Outcome {
  /** Counts from 1. */
  match: number;
  ranks: number[];
}

/** Adds up an arena's matches. They come in the order of the schedule, so who played them makes no difference. */
export class Tally {
  played = 0;
  /** The matches up to this one are in whole rounds, so it is known which of them are among the worst. */
  settled = 0;
  roster: Pick<ArenaSummary, 'skipped' | 'namesakes'> = {};
  readonly worst: WorstMatches;
  private readonly standings: Standings;
  private readonly opponents: number[];
  private readonly comparisons: SeedComparison[];
  private readonly maps: NonNullable<ArenaSummary['maps']> = [];
  private readonly isSolo: boolean;
  private round: Entry[] = [];

  constructor(
    private readonly game: Pick<Game, 'id' | 'margin'>,
    readonly schedule: Schedule,
    readonly names: readonly string[],
    private readonly hypotheses?: Hypotheses,
  ) {
    const { players, bots, opponents = 0 } = schedule.plan;
    this.isSolo = players === 1;
    this.worst = new WorstMatches(bots);
    this.standings = new Standings(game, names, listTables(schedule.plan, 2));
    this.opponents = [...names.keys()].slice(bots - opponents);
    this.comparisons = combinations(opponents > 0 ? bots - opponents : 0, 2).map(
      ([first, second]) => new SeedComparison(first!, second!),
    );
  }

  get isDone(): boolean {
    return this.played === this.schedule.length || (this.test()?.verdict ?? 'undecided') !== 'undecided';
  }

  /** Takes the outcome of the next match. */
  add({ winner, outcome, turns, scores, failures, hash }: Outcome): Entry {
    const index = this.played++;
    const { seats, seed, map } = this.schedule.at(index);
    const ranks = ranksOf({ winner, scores });
    const match = this.played;
    const entry = { match, seats, seed, map, winner, outcome, turns, scores, failures, hash, ranks };
    this.standings.add(entry);
    seats.forEach((bot, player) => {
      const failure = failures[player];
      if (failure) this.worst.addFailure(bot, failure, () => this.describe(entry, bot));
    });
    this.round.push(entry);
    if (this.schedule.endsRound(index)) this.endRound();
    return entry;
  }

  summary(): ArenaSummary {
    const { names, opponents } = this;
    return {
      game: this.game.id,
      seed: this.schedule.plan.maps ? null : String(this.schedule.plan.seed),
      matches: this.played,
      ...this.standings.summary(),
      ...(opponents.length > 0 && {
        against: opponents.map((bot) => names[bot]!),
        comparisons: this.comparisons.map((comparison) => comparison.summary(names)),
      }),
      ...(this.hypotheses && { sprt: this.test() }),
      ...(this.isSolo && { maps: [...this.maps] }),
      ...this.worst.list(),
      ...this.roster,
    };
  }

  private test(): ArenaSummary['sprt'] {
    return (
      this.hypotheses && sprt((this.comparisons[0] ?? this.standings.between(0, 1)!).sample, this.hypotheses)
    );
  }

  private endRound(): void {
    const { standings, round } = this;
    standings.endRound(round.length / this.schedule.roundLength);
    const resultsOf = (bot: number): RoundResult[] =>
      this.opponents.map((opponent) => standings.between(bot, opponent)!.latest!);
    for (const each of this.comparisons) each.addRound(resultsOf(each.first), resultsOf(each.second));
    if (this.isSolo) this.compareScores();
    for (const entry of round) {
      for (const { player, deficit } of listDefeats(entry)) this.addLoss(entry, player, deficit);
    }
    this.round = [];
    this.settled = this.played;
  }

  private compareScores(): void {
    const { round, names } = this;
    const best = round.reduce((most, { scores }) => Math.max(most, scores[0]!), -Infinity);
    // A map that is played many times stands for one loss of each bot, or it would crowd the others out.
    const listed = new Set<number>();
    for (const entry of [...round].sort((a, b) => a.scores[0]! - b.scores[0]!)) {
      const bot = entry.seats[0]!;
      const deficit = best - entry.scores[0]!;
      if (listed.has(bot) || entry.failures[0] || (deficit === 0 && entry.winner !== null)) continue;
      listed.add(bot);
      this.addLoss(entry, 0, deficit);
    }
    if (this.maps.length === LISTED_MAPS) return;
    const { map, seed } = round[0]!;
    const scores = names.map((_, bot) =>
      meanOf(round.filter(({ seats }) => seats[0] === bot).map((entry) => entry.scores[0]!)),
    );
    this.maps.push({ name: map?.title ?? `seed ${seed}`, scores });
  }

  private addLoss(entry: Entry, player: number, deficit: number): void {
    if (entry.failures.some(Boolean)) return;
    const [bot, score] = [entry.seats[player]!, entry.scores[player]!];
    this.worst.addLoss(bot, deficit, () => ({
      ...this.describe(entry, bot),
      behind: inMarginUnits(this.game, score + deficit) - inMarginUnits(this.game, score),
    }));
  }

  private describe({ match, seats, seed, map }: Entry, bot: number): MatchReference {
    const players = seats.map((seat) => this.names[seat]!);
    return { bot: this.names[bot]!, match, players, seed, ...(map && { map: map.title }) };
  }
}
