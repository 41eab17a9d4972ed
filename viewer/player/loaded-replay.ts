import type { Moment, Playback, Recording } from '../../engine/game/game.ts';
import { loadReplay, recordingOf } from '../../engine/replay/load.ts';
import { disqualifications, FAILURE_WORDS } from '../../engine/match/disqualification.ts';
import { phaseOf, phasesOver, turnOf } from '../../engine/replay/position.ts';
import { findHighlights } from '../../engine/analysis/highlights.ts';
import { describeUnit, narrate, playerName, unitName } from '../../engine/replay/narrate.ts';
import { finalRanks, statLabel } from '../../engine/replay/summary.ts';
import type { Board, Note, Unit } from '../../formats/replay/model.ts';
import { shortened } from '../../formats/text.ts';
import { overlaid, readTurns } from '../story/passages.ts';
import type { PanelRow, Point } from '../render/scene.ts';
import { type FullScene, loadScene } from '../scenes/registry.ts';
import { endCard, isClip, statsAt } from './standings.ts';
import type { Notes } from '../../formats/notes/read.ts';

export { BoardRenderer } from '../render/board-renderer.ts';
export { fetchReplay } from './source.ts';

/** More than this many sentences at a step is noise to a listener. */
const SPOKEN_EVENTS = 12;
/** A shorter replay is a highlight or an example already. */
const TURNS_FOR_HIGHLIGHTS = 10;

const NO_NOTES: Note[] = [];

export interface Panel {
  name: string;
  color: string;
  /** `share` is its part of all the players' total, where there are several. */
  stats: { label: string; value: number; share?: number }[];
  rows: PanelRow[];
  /** Such as "crashed on turn 8", from then on in a match that goes on without it. */
  failure?: string;
}

export interface EndScreen {
  headline: string;
  reason: string;
  details: string[];
  winner: number | null;
  /** With more than two players. */
  ranking: { rank: number; name: string; color: string }[];
}

export interface UnitCard {
  name: string;
  color?: string;
  hp?: number;
  isOnBoard: boolean;
  command?: string;
  message?: string;
}

/** An opened replay, and all that the player says about it. It is fetched only when a player nears the screen. */
export class LoadedReplay {
  readonly game: Playback;
  private knownHighlights: Moment[] | undefined;
  /** Notes from outside the file. They are not true of a branch. */
  private given: Notes | undefined;
  private latest: { slice: number; board: Board } | undefined;

  private constructor(
    readonly recording: Recording,
    readonly scene: FullScene,
    /** The match as it was loaded, of which `recording` may be a branch. */
    readonly original = recording,
  ) {
    this.game = recording.game;
  }

  static async open(bytes: Uint8Array): Promise<LoadedReplay> {
    const recording = recordingOf(await loadReplay(bytes));
    return new LoadedReplay(recording, await loadScene(recording));
  }

  branch(recording: Recording): LoadedReplay {
    const branch = new LoadedReplay(recording, this.scene, this.original);
    branch.given = this.given;
    return branch;
  }

  get start(): number {
    return this.recording.start;
  }

  get end(): number {
    return this.recording.end;
  }

  get highlights(): Moment[] {
    const { recording } = this;
    return (this.knownHighlights ??=
      recording.turns.length >= TURNS_FOR_HIGHLIGHTS ? findHighlights(recording) : []);
  }

  set highlights(highlights: Moment[]) {
    this.knownHighlights = highlights;
  }

  /** The author's title, notes and captions. */
  get written(): Notes {
    const { given, recording } = this;
    return given && recording === this.original
      ? given
      : { title: recording.header.title, notes: recording.header.captions ?? NO_NOTES };
  }

  /** In place of those in the file. Undefined brings those back. */
  useNotes(notes: Notes | undefined): void {
    this.given = notes;
  }

  /** The notes, and the highlights that they leave room for. */
  get chapters(): Note[] {
    return overlaid<Note>(this.highlights, this.written.notes);
  }

  get title(): string {
    return this.written.title ?? this.recording.header.players.map(({ name }) => name).join(' vs ');
  }

  get hasEndScreen(): boolean {
    return !isClip(this.recording);
  }

  get ending(): EndScreen {
    const { turns, result, header } = this.recording;
    const details = turns.at(-1)?.answers.flatMap(({ failure }) => failure ?? []) ?? [];
    const ranks = header.players.length > 2 ? (finalRanks(this.recording) ?? []) : [];
    const ranking = ranks.map((rank, player) => ({
      rank,
      name: playerName(this.recording, player),
      color: this.scene.colors[player]!,
    }));
    return {
      ...endCard(this.recording),
      details,
      winner: result?.winner ?? null,
      ranking: ranking.sort((a, b) => a.rank - b.rank),
    };
  }

  /** Tells the page's author of a `turns` attribute that cannot be followed as it stands. */
  checkTurns(text: string): void {
    const warn = (problem: string): void => console.warn(`botreel-player: turns="${text}" ${problem}.`);
    const ranges = readTurns(text);
    if (!ranges) return warn('is ignored. Give the turns as A-B, such as 10-30 or 20-22,84-86');
    if (ranges.some(({ from, to }) => from > to)) return warn('runs backwards');
    const given = ranges.flatMap(({ from, to }) => [from || Infinity, to]).filter((turn) => turn < Infinity);
    if (given.some((turn) => turn <= this.start || turn > this.end)) {
      warn(`reaches outside the replay, which has turns ${this.start + 1} to ${this.end}`);
    }
  }

  panels(position: number): Panel[] {
    const { recording, scene } = this;
    const { players } = recording.header;
    const stats = statsAt(recording, position, this.board(position));
    const shareOf = (key: string, value: number): number | undefined =>
      players.length > 1 ? value / (stats.reduce((sum, all) => sum + (all[key] ?? 0), 0) || 1) : undefined;
    const failureOf = (player: number): string | undefined => {
      const failure = recording.header.playsOn && disqualifications(recording)[player];
      return failure && failure.turn <= turnOf(position)
        ? `${FAILURE_WORDS[failure.reason]} on turn ${failure.turn}`
        : undefined;
    };
    return players.map((_, player) => ({
      name: playerName(recording, player, turnOf(position)),
      color: scene.colors[player]!,
      stats: Object.entries(stats[player]!).map(([key, value]) => ({
        label: statLabel(key),
        value: shortened(value),
        share: shareOf(key, value),
      })),
      rows: scene.panelRows(recording, position, player),
      failure: failureOf(player),
    }));
  }

  units(position: number): readonly Unit[] {
    return this.board(position).units;
  }

  /** The nearest unit that covers the point. A player's comes first. */
  unitAt({ x, y }: Point, position: number): Unit | undefined {
    const { width, height } = this.recording.header.board;
    const along = (way: number, side: number): number =>
      Math.abs(this.game.wraps ? way - side * Math.round(way / side) : way);
    const distance = (unit: Point): number => Math.max(along(unit.x - x, width), along(unit.y - y, height));
    const there = this.units(position).filter((unit) => distance(unit) <= this.scene.unitSize / 2);
    there.sort((a, b) => distance(a) - distance(b));
    return there.find(({ player }) => player !== null) ?? there[0];
  }

  unitCard(id: number, position: number): UnitCard {
    const turn = turnOf(position);
    const now = this.units(position).find((unit) => unit.id === id);
    const before = (): Board => this.recording.boardAt(Math.max(this.start, turn - 1));
    const unit = now ?? before().units.find((candidate) => candidate.id === id);
    const orders = this.recording.turnAt(turn)?.answers.flatMap((answer) => answer.orders);
    const order = orders?.find((candidate) => candidate.unit === id);
    return {
      name: unit ? unitName(this.recording, unit) : `unit ${id}`,
      color: this.scene.colors[unit?.player ?? -1],
      hp: now?.hp,
      isOnBoard: now !== undefined,
      command: order?.command,
      message: order?.message,
    };
  }

  /** For a screen reader: what led to this position, and how the players stand. */
  describeStep(position: number, selected: number | null): string {
    const [turn, phase] = [turnOf(position), phaseOf(position, this.game.phases.length)];
    const whole = Number.isInteger(position);
    const standings = this.panels(position).map(
      ({ name, stats }) => `${name}: ${stats.map(({ label, value }) => `${label} ${value}`).join(', ')}`,
    );
    const events = (turn > this.start ? narrate(this.recording, turn) : [])
      .filter(({ event }) => !this.game.isMinor?.(event))
      .filter(({ event }) => whole || event.phase === phase)
      .filter(({ event }) => selected === null || event.unit === selected)
      .map(({ text }) => text);
    const unspoken = events.splice(SPOKEN_EVENTS).length;
    if (unspoken > 0) events.push(`And ${unspoken} more`);
    const place = `Turn ${turn} of ${this.end}${whole ? '' : `, ${this.game.phases[phase]} phase`}`;
    const end = position === this.end ? [this.ending.headline, this.ending.reason] : [];
    return `${[place, ...end, ...standings, ...events].join('. ')}.`;
  }

  /** For a screen reader: a sentence for the board, and one for each side's units. */
  describeBoard(position: number): string[] {
    const { width, height, units } = this.board(position);
    const owners = [...new Set(units.map(({ player }) => player))];
    const list = (owner: number | null): string =>
      units
        .filter(({ player }) => player === owner)
        .map((unit) => `${unitName(this.recording, unit)} ${describeUnit(unit)}`)
        .join('; ');
    return [
      `The board ${this.recording.isContinuous ? `is ${width} wide and ${height} high` : `has ${width} columns and ${height} rows`}, counted from 0 at the top left.`,
      ...owners.map(
        (owner) =>
          `${owner === null ? 'Others' : playerName(this.recording, owner, turnOf(position))}: ${list(owner)}.`,
      ),
    ];
  }

  private board(position: number): Board {
    const slice = phasesOver(position, this.game.phases.length);
    if (this.latest?.slice !== slice) this.latest = { slice, board: this.recording.boardAt(position) };
    return this.latest.board;
  }
}
