import { clamp, stepped, turnsOver } from '../../engine/replay/position.ts';

/** From one position to another. */
export interface Stretch {
  start: number;
  end: number;
}

/** A place where playing waits. */
export interface Stop {
  position: number;
  seconds: number;
  /** True to pause there, unless nobody would play on. */
  pauses: boolean;
}

export interface SlowStretch extends Stretch {
  /** How many times longer it lasts. */
  factor: number;
}

export type TransportChange = 'play' | 'advance' | 'seek' | 'pause' | 'end';

/** A player on a transport. */
export interface TransportListener {
  /** The positions that it can show. */
  readonly range: Stretch;
  /** Time stands still while no listener is. */
  readonly isVisible: boolean;
  /** In order. */
  readonly stops?: readonly Stop[];
  readonly slow?: readonly SlowStretch[];
  transportChanged(change: TransportChange): void;
}

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16] as const;

/** After a stall or a hidden tab, go on from where it stood. */
const LONGEST_FRAME_SECONDS = 0.25;
/** A loop rests on its last picture, so that the outcome can be seen. */
const LOOP_REST_SECONDS = 1;

/** Play, pause and seek, as on a tape deck. Players that share one are always at the same position. */
export class Transport {
  speed = 1;
  loop = false;
  /** What to play in place of the whole range, in order. The gaps between them are skipped. */
  playlist: readonly Stretch[] = [];
  /** Between the runs of a list of turns. A seek into one goes on to its far side. */
  gaps: readonly Stretch[] = [];
  readonly listeners = new Set<TransportListener>();
  private isPlaying = false;
  private isWaitingForFrame = false;
  private lastTime: number | undefined;
  private rested = 0;
  private waiting = 0;
  private startedAt = 0;

  constructor(
    private current: number,
    private readonly secondsOf: (turn: number) => number,
    private readonly requestFrame: (tick: (milliseconds: number) => void) => void,
  ) {}

  get position(): number {
    return this.current;
  }

  get playing(): boolean {
    return this.isPlaying;
  }

  /** All that any of its players can show. */
  get range(): Stretch {
    const ranges = [...this.listeners].map(({ range }) => range);
    return {
      start: Math.min(...ranges.map(({ start }) => start)),
      end: Math.max(...ranges.map(({ end }) => end)),
    };
  }

  /** Where a position lies on a scrubber, on which each gap is as long as one turn. */
  toTrack(position: number): number {
    const skipped = ({ start, end }: Stretch): number =>
      clamp((position - start) / (end - start), 0, 1) * (end - start - 1);
    return this.gaps.reduce((place, gap) => place - skipped(gap), position);
  }

  fromTrack(place: number): number {
    return this.gaps.reduce(
      (position, { start, end }) => position + (position >= start + 1 ? end - start - 1 : 0),
      place,
    );
  }

  /** How far along the scrubber a position is, from 0 to 1. */
  shareOf(position: number): number {
    const { start, end } = this.range;
    return clamp((this.toTrack(position) - start) / (this.toTrack(end) - start || 1), 0, 1);
  }

  play(): void {
    if (this.isPlaying) return;
    if (this.current >= this.stretches.at(-1)!.end) this.current = this.stretches[0]!.start;
    this.startedAt = this.current;
    this.isPlaying = true;
    this.refresh();
    this.tell('play');
  }

  pause(): void {
    if (!this.isPlaying) return;
    this.isPlaying = false;
    this.waiting = 0;
    this.lastTime = undefined;
    this.tell('pause');
  }

  toggle(): void {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  seek(position: number): void {
    if (Number.isNaN(position)) return;
    const gap = this.gaps.find(({ start, end }) => position > start && position < end);
    const wanted = gap?.[position > this.current ? 'end' : 'start'] ?? position;
    this.startedAt = this.current = clamp(wanted, this.range.start, this.range.end);
    this.waiting = 0;
    this.tell('seek');
  }

  /** Pauses, and takes steps of which a turn has `parts`. */
  step(count: number, parts: number): void {
    this.pause();
    this.seek(stepped(this.current, count, parts));
  }

  /** After a listener's range or visibility has changed. */
  refresh(): void {
    if (this.listeners.size > 0) this.current = clamp(this.current, this.range.start, this.range.end);
    if (!this.isRunning) this.lastTime = undefined;
    else if (!this.isWaitingForFrame) this.requestFrame(this.tick);
    this.isWaitingForFrame ||= this.isRunning;
  }

  advance(seconds: number): void {
    const stretch = this.stretches.find(({ end }) => this.current < end);
    if (this.waiting > 0) {
      this.waiting -= seconds;
      this.tell('advance');
    } else if (stretch) {
      this.playIn(stretch, seconds);
    } else if (!this.loop) {
      this.pause();
      this.tell('end');
    } else if ((this.rested += seconds * this.speed) >= LOOP_REST_SECONDS) {
      this.current = this.stretches[0]!.start;
      this.tell('advance');
    }
  }

  private playIn({ start, end }: Stretch, seconds: number): void {
    const from = Math.max(this.current, start);
    const listeners = [...this.listeners];
    const slowness =
      listeners.flatMap(({ slow = [] }) => slow).find((each) => each.start <= from && from < each.end)
        ?.factor ?? 1;
    const next = this.positionAfter(from, (seconds * this.speed) / slowness, end);
    // A sum of frames can fall a hair short of a whole turn.
    const to = Math.min(Math.max(next, turnsOver(next)), end);
    const [stop] = listeners
      .flatMap(({ stops = [] }) => stops.find(({ position }) => position > from && position <= to) ?? [])
      .sort((a, b) => a.position - b.position);
    this.current = stop?.position ?? to;
    this.waiting = stop?.seconds ?? 0;
    this.rested = 0;
    this.tell('advance');
    // Who has only just pressed play does not want to press it again.
    if (stop?.pauses && !this.loop && turnsOver(stop.position) !== this.startedAt) this.pause();
  }

  /** The turns of a drawn replay differ in length. */
  private positionAfter(from: number, seconds: number, end: number): number {
    for (let [at, left] = [from, seconds]; ;) {
      const turn = turnsOver(at) + 1;
      const length = this.secondsOf(turn);
      if (left <= (turn - at) * length || turn >= end) return at + left / length;
      [at, left] = [turn, left - (turn - at) * length];
    }
  }

  private get stretches(): readonly Stretch[] {
    return this.playlist.length > 0 ? this.playlist : [this.range];
  }

  private get isRunning(): boolean {
    return this.isPlaying && [...this.listeners].some(({ isVisible }) => isVisible);
  }

  private tell(change: TransportChange): void {
    for (const listener of this.listeners) listener.transportChanged(change);
  }

  private readonly tick = (time: number): void => {
    const seconds = (time - (this.lastTime ?? time)) / 1000;
    this.isWaitingForFrame = false;
    this.lastTime = time;
    this.refresh();
    if (this.isRunning) this.advance(Math.min(seconds, LONGEST_FRAME_SECONDS));
  };
}
