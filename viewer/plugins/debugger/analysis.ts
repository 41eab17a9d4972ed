import { collectFindings, type Finding } from '../../../engine/analysis/findings.ts';
import {
  type BotOption,
  listChosenScores,
  optionsOf,
  type RankedOption,
  rankOptions,
  unitAtPlace,
} from '../../../engine/analysis/options.ts';
import type { Intent, Recording, ReplayGame } from '../../../engine/game/game.ts';
import { isUnitId } from '../../../engine/game/units.ts';
import { logOf, marksOf, unitOfLine } from '../../../engine/replay/bot-log.ts';
import { Inputs } from '../../../engine/replay/inputs.ts';
import { narrate, type Narration } from '../../../engine/replay/narrate.ts';
import { applyEvent } from '../../../engine/replay/recording.ts';
import { turnsPlayed } from '../../../engine/replay/summary.ts';
import type { LogLine } from '../../../formats/drawing-lines.ts';
import type { Answer, Board, Order, Unit } from '../../../formats/replay/model.ts';

/** A unit's command, with its place in its bot's input and answer. */
export interface PlacedOrder extends Order {
  player: number;
  place: number;
}

/** One turn as the debugger asks about it. Each answer is worked out once, when it is first needed. */
export class TurnAnalysis {
  /** The board that the bots saw. */
  readonly board: Board;
  readonly answers: readonly Answer[];
  readonly orders: ReadonlyMap<number, PlacedOrder>;
  private readonly units: ReadonlyMap<number, Unit>;
  private readonly printed: BotOption[][] = [];
  private readonly ranked = new Map<string, RankedOption[]>();
  private narration: Narration[] | undefined;
  private byUnit: Map<unknown, Narration[]> | undefined;

  constructor(
    private readonly game: ReplayGame,
    private readonly recording: Recording,
    readonly turn: number,
  ) {
    this.board = recording.boardAt(turn - 1);
    this.answers = recording.turnAt(turn)?.answers ?? [];
    this.units = new Map(this.board.units.map((unit) => [unit.id, unit]));
    this.orders = new Map(
      this.answers.flatMap(({ orders }, player) =>
        orders.map((order, place) => [order.unit, { ...order, player, place }] as const),
      ),
    );
  }

  get events(): Narration[] {
    return (this.narration ??= narrate(this.recording, this.turn));
  }

  /** False when a disqualification kept the commands from being carried out. */
  get wasPlayed(): boolean {
    return this.turn <= turnsPlayed(this.recording);
  }

  unit(id: number | null): Unit | undefined {
    return this.units.get(id ?? -1);
  }

  log(player: number): LogLine[] {
    return logOf(this.answers[player]);
  }

  allOptions(player: number): BotOption[] {
    return (this.printed[player] ??= optionsOf(this.answers[player]!));
  }

  options(player: number, place: number | null): RankedOption[] {
    const key = `${player} ${place}`;
    if (!this.ranked.has(key))
      this.ranked.set(key, rankOptions(this.game, this.answers[player]!, place, this.allOptions(player)));
    return this.ranked.get(key)!;
  }

  intent(id: number): Intent | undefined {
    const [unit, order] = [this.unit(id), this.orders.get(id)];
    return unit && order && this.game.explainer?.intent?.(order.command, unit, this.board);
  }

  /** The events that name a unit. A player's own order may have led to any of them. */
  eventsOf(id: number | null): readonly Narration[] {
    if (id !== null && !isUnitId(id)) return this.orders.has(id) ? this.events : [];
    return (this.byUnit ??= this.indexEvents()).get(id) ?? [];
  }

  /** What came of a unit's turn, such as "blocked by 14, took 1". */
  outcome(id: number): string {
    const { explainer } = this.game;
    return this.eventsOf(id)
      .flatMap(({ event, text }) =>
        explainer?.brief ? (explainer.brief(event, id, this.board) ?? []) : text,
      )
      .join(', ');
  }

  private indexEvents(): Map<unknown, Narration[]> {
    const byUnit = new Map<unknown, Narration[]>();
    for (const narration of this.events) {
      const fields = Object.entries(this.game.events[narration.event.type] ?? {});
      const named = fields.flatMap(([field, kind]) =>
        kind === 'unit' || kind === 'unit-or-null' ? (narration.event[field] ?? []) : [],
      );
      for (const id of new Set(named)) byUnit.set(id, [...(byUnit.get(id) ?? []), narration]);
    }
    return byUnit;
  }
}

/** By position, from the replay's first. There are holes where there is no value. */
export type Series = (number | undefined)[];

/** What a bot printed with `@value`, for itself or for one of its units. */
export interface NamedSeries {
  name: string;
  player: number;
  unit: number | null;
  series: Series;
}

/** For each bot, and for each of its units. */
const CHARTED_VALUES = 12;
const LISTED_LAYERS = 16;
const KEPT_TURNS = 32;

/** A whole match as the debugger asks about it. Each answer is worked out once, when it is first needed. */
export class MatchAnalysis {
  readonly end: number;
  private knownInputs: Inputs | undefined;
  private readonly turns = new Map<number, TurnAnalysis>();
  private found: Finding[] | undefined;
  private figures: Map<string, Series[]> | undefined;
  private thinking: Series[] | undefined;
  private printed: Map<string, NamedSeries[]> | undefined;
  private chosen: Map<string, Series> | undefined;
  private layerNames: string[] | undefined;
  private followed: { id: number; unit?: Unit; hp: Series } | undefined;

  constructor(
    readonly game: ReplayGame,
    readonly recording: Recording,
  ) {
    this.end = recording.end;
  }

  get inputs(): Inputs {
    return (this.knownInputs ??= new Inputs(this.game, this.recording.viewpoint?.whole ?? this.recording));
  }

  /** Without costs, which only a review gives. */
  get findings(): Finding[] {
    return (this.found ??= collectFindings(this.game, this.recording));
  }

  /** For each of the game's figures, a series for each player. */
  get stats(): Map<string, Series[]> {
    if (this.figures) return this.figures;
    const { players } = this.recording.header;
    const figures = new Map<string, Series[]>();
    this.walk((board, index) => {
      for (const player of players.keys()) {
        for (const [key, value] of Object.entries(this.game.stats(board, player))) {
          if (!figures.has(key))
            figures.set(
              key,
              Array.from(players, () => []),
            );
          figures.get(key)![player]![index] = value;
        }
      }
    });
    return (this.figures = figures);
  }

  /** In milliseconds, for each player. */
  get times(): Series[] {
    const { header, turns } = this.recording;
    return (this.thinking ??= header.players.map((_, player) => [
      undefined,
      ...turns.map(({ answers }) => {
        const micros = answers[player]?.micros;
        return micros === undefined ? undefined : micros / 1000;
      }),
    ]));
  }

  turn(turn: number): TurnAnalysis {
    const analysis = this.turns.get(turn) ?? new TurnAnalysis(this.game, this.recording, turn);
    if (this.turns.size >= KEPT_TURNS) this.turns.clear();
    this.turns.set(turn, analysis);
    return analysis;
  }

  /** A unit as it first appears, if it ever does, and its HP through the match. */
  life(id: number): { unit?: Unit; hp: Series } {
    if (this.followed?.id === id) return this.followed;
    const life: typeof this.followed = { id, hp: [] };
    this.walk((board, index) => {
      const unit = board.units.find((candidate) => candidate.id === id);
      if (unit) life.unit ??= { ...unit };
      life.hp.push(unit?.hp ?? (life.hp[index - 1] && !this.recording.viewpoint ? 0 : undefined));
    });
    return (this.followed = life);
  }

  values(player: number, unit: number | null): NamedSeries[] {
    return (this.printed ??= this.readValues()).get(`${player} ${unit}`) ?? [];
  }

  /** For the unit at this place in one of the player's answers, or for its whole answer. */
  chosenScores(player: number, answer: Answer, place: number | null): Series | undefined {
    this.chosen ??= new Map(
      listChosenScores(this.game, this.recording).map(({ player: own, unit, points }) => {
        const series: Series = [];
        for (const { turn, score } of points) series[turn - this.recording.start] = score;
        return [`${own} ${unit}`, series];
      }),
    );
    return this.chosen.get(`${player} ${unitAtPlace(answer, place)}`);
  }

  /** The names of the bots' own layers, as they first appear. */
  get layers(): string[] {
    const namesIn = (answer: Answer): string[] => marksOf(answer, 'layer').flatMap(({ name }) => name || []);
    return (this.layerNames ??= [
      ...new Set(this.recording.turns.flatMap(({ answers }) => answers.flatMap(namesIn))),
    ].slice(0, LISTED_LAYERS));
  }

  private readValues(): Map<string, NamedSeries[]> {
    const byOwner = new Map<string, NamedSeries[]>();
    for (const [index, { answers }] of this.recording.turns.entries()) {
      for (const [player, answer] of answers.entries()) {
        for (const { name, value, place } of marksOf(answer, 'value')) {
          const unit = unitOfLine(answer, { place });
          const own = byOwner.get(`${player} ${unit}`) ?? [];
          byOwner.set(`${player} ${unit}`, own);
          let named = own.find((candidate) => candidate.name === name);
          if (!named && own.length < CHARTED_VALUES) own.push((named = { name, player, unit, series: [] }));
          if (named) named.series[index + 1] = value;
        }
      }
    }
    return byOwner;
  }

  /** One board, changed in place, is far quicker than a seek to each position. */
  private walk(visit: (board: Board, index: number) => void): void {
    const { recording } = this;
    const board = recording.boardAt(recording.start);
    visit(board, 0);
    for (const [index, { events }] of recording.turns.entries()) {
      for (const event of events) applyEvent(recording, board, event);
      visit(board, index + 1);
    }
  }
}
