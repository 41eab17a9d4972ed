import type { Game, Recording } from '../../../engine/game/game.ts';
import { collectFindings, type Finding } from '../../../engine/analysis/findings.ts';
import { Inputs } from '../../../engine/replay/inputs.ts';
import { applyEvent } from '../../../engine/replay/recording.ts';
import type { Board, Unit } from '../../../formats/replay/model.ts';
import { logOf, TurnAnalysis, unitOfLine } from './turn-analysis.ts';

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
const KEPT_TURNS = 32;

/** A whole match as the debugger asks about it. Each answer is worked out once, when it is first needed. */
export class MatchAnalysis {
  readonly end: number;
  readonly inputs: Inputs;
  private readonly turns = new Map<number, TurnAnalysis>();
  private found: Finding[] | undefined;
  private figures: Map<string, Series[]> | undefined;
  private thinking: Series[] | undefined;
  private printed: Map<string, NamedSeries[]> | undefined;
  private followed: { id: number; unit?: Unit; hp: Series } | undefined;

  constructor(
    readonly game: Game,
    readonly recording: Recording,
  ) {
    this.end = recording.end;
    this.inputs = new Inputs(game, recording);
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
      life.hp.push(unit?.hp ?? (life.hp[index - 1] ? 0 : undefined));
    });
    return (this.followed = life);
  }

  values(player: number, unit: number | null): NamedSeries[] {
    return (this.printed ??= this.readValues()).get(`${player} ${unit}`) ?? [];
  }

  private readValues(): Map<string, NamedSeries[]> {
    const byOwner = new Map<string, NamedSeries[]>();
    for (const [index, { answers }] of this.recording.turns.entries()) {
      for (const [player, answer] of answers.entries()) {
        for (const line of answer.stderr?.includes('@value') ? logOf(answer) : []) {
          if (line.mark?.kind !== 'value') continue;
          const { name, value } = line.mark;
          const unit = unitOfLine(answer, line);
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
