import type { Game, Intent, Recording } from '../../../engine/game/game.ts';
import { narrate, type Narration } from '../../../engine/replay/narrate.ts';
import { turnsPlayed } from '../../../engine/replay/summary.ts';
import { isUnitId } from '../../../engine/game/units.ts';
import { type LogLine, readLog } from '../../../formats/drawing-lines.ts';
import type { Answer, Board, Order, Unit } from '../../../formats/replay/model.ts';

/** A unit's command, with its place in its bot's input and answer. */
export interface PlacedOrder extends Order {
  player: number;
  place: number;
}

export function logOf(answer: Answer | undefined): LogLine[] {
  return readLog(answer?.stderr ?? '', answer?.orders.length ?? 0);
}

export function unitOfLine({ orders }: Answer, { place }: LogLine): number | null {
  const id = orders[place ?? -1]?.unit;
  return id !== undefined && isUnitId(id) ? id : null;
}

/** One turn as the debugger asks about it. Each answer is worked out once, when it is first needed. */
export class TurnAnalysis {
  /** The board that the bots saw. */
  readonly board: Board;
  readonly answers: readonly Answer[];
  readonly orders: ReadonlyMap<number, PlacedOrder>;
  private readonly units: ReadonlyMap<number, Unit>;
  private readonly logs: LogLine[][] = [];
  private narration: Narration[] | undefined;
  private byUnit: Map<unknown, Narration[]> | undefined;

  constructor(
    private readonly game: Game,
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
    return (this.logs[player] ??= logOf(this.answers[player]));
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
    for (const told of this.events) {
      const fields = Object.entries(this.game.events[told.event.type] ?? {});
      const named = fields.flatMap(([field, kind]) =>
        kind === 'unit' || kind === 'unit-or-null' ? (told.event[field] ?? []) : [],
      );
      for (const id of new Set(named)) byUnit.set(id, [...(byUnit.get(id) ?? []), told]);
    }
    return byUnit;
  }
}
