import type { LitElement } from 'lit';
import type { Recording } from '../../engine/game/game.ts';
import { clamp, phasesBegun, phasesOver, startOf, turnOf, turnsOver } from '../../engine/replay/position.ts';
import { isUnitId } from '../../engine/game/units.ts';
import type { Note } from '../../formats/replay/model.ts';
import { merged, overlap, readTurns, type Turns } from '../story/passages.ts';
import type { FullScene } from '../scenes/registry.ts';
import type { Theme } from '../render/theme.ts';
import type { DebugHost, Overlay } from './debug-host.ts';
import type { LoadedReplay } from './loaded-replay.ts';
import { type Place, placeAt, positionOf } from './place.ts';
import {
  type SlowStretch,
  type Stop,
  type Stretch,
  Transport,
  type TransportChange,
  type TransportListener,
} from './transport.ts';
import { UiState } from './ui-state.ts';
import type { Attached } from './attached.ts';
import { Gestures } from './gestures.ts';

/** What a session needs from its element. */
export interface Owner extends LitElement {
  readonly resolvedTheme: Theme;
  readonly reducedMotion: boolean;
  readonly isVisible: boolean;
  /** A-B or a list of them, or null for all. */
  readonly turns: string | null;
  readonly attachments: Attached;
  speed: number;
  fail(error: unknown): void;
}

/** The watching of one replay: it joins the replay to a transport and a screen, and holds what is selected. */
export class Session implements DebugHost, TransportListener {
  readonly ui = new UiState(() => this.requestUpdate());
  readonly gestures: Gestures;
  /** What is drawn over the board and the scrubber. */
  readonly overlays = new Set<Overlay>();
  transport: Transport;
  selected: number | null;
  range: Stretch = { start: 0, end: 0 };
  /** The runs of turns that may be played, which the range spans. */
  passages: Turns[] = [];
  chaptersOnly = false;
  /** The presenter sets these two, from the notes and highlights. */
  stops: Stop[] = [];
  slow: SlowStretch[] = [];
  /** A match that is still being played. A branch of it may be on screen instead. */
  private live: Recording | undefined;
  private reported = 0;

  constructor(
    readonly element: Owner,
    public replay: LoadedReplay,
    opening: Place,
  ) {
    const position = positionOf(opening, replay.game.phases);
    this.transport = new Transport(
      position,
      (turn) => this.scene.secondsOf(this.recording, turn),
      (tick) => requestAnimationFrame(tick),
    );
    this.transport.listeners.add(this);
    this.gestures = new Gestures(element.attachments);
    this.selected = opening.unit ?? null;
    this.fitRange();
  }

  get recording(): Recording {
    return this.replay.recording;
  }

  get scene(): FullScene {
    return this.replay.scene;
  }

  get theme(): Theme {
    return this.element.resolvedTheme;
  }

  get unitPixels(): number {
    return (this.element.attachments.screen?.cellPixels ?? Infinity) * this.scene.unitSize;
  }

  /** True while another player's controls, or a page's, move it. */
  get isShared(): boolean {
    return this.transport.listeners.size > 1;
  }

  /** Whether the card that tells the result covers the board. A loop goes straight on, and shows none. */
  get showsEnding(): boolean {
    const isTold = this.replay.written.notes.some(
      ({ to, text, shapes }) => to === this.replay.end && (text ?? shapes),
    );
    const isHidden = this.ui.endingDismissed || isTold || this.element.attachments.debugger?.hidesEnding;
    return (
      this.replay.hasEndScreen &&
      this.position >= this.replay.end &&
      !this.playing &&
      !this.isLive &&
      !isHidden
    );
  }

  get shownOverlays(): Overlay[] {
    return this.ui.hidesDebugger ? [] : [...this.overlays];
  }

  get isVisible(): boolean {
    return this.element.isVisible && this.element.isConnected;
  }

  /** The transport's, as far as this replay goes. */
  get position(): number {
    return clamp(this.transport.position, this.range.start, this.range.end);
  }

  get turn(): number {
    return turnOf(this.position);
  }

  /** The turn whose notes are shown. Where playing starts, that is the one to come. */
  get toldTurn(): number {
    const starts = [this.range, ...this.transport.playlist].map(({ start }) => start);
    return starts.includes(this.position) ? this.position + 1 : this.turn;
  }

  get playing(): boolean {
    return this.transport.playing;
  }

  get place(): Place {
    return { ...placeAt(this.transport.position, this.replay.game.phases), unit: this.selected ?? undefined };
  }

  get chapters(): Note[] {
    if (this.isLive) return [];
    return this.replay.chapters.filter((chapter) =>
      this.passages.some((passage) => overlap(passage, chapter)),
    );
  }

  get isLive(): boolean {
    return this.live === this.recording;
  }

  /** Whether it is at the newest board of a live match, or on its way there. */
  get isFollowing(): boolean {
    return this.isLive && this.position >= this.range.end - Number(this.playing);
  }

  /** After a live match has grown or stopped. A viewer who has sought back stays there. */
  updateLive(recording: Recording, goesOn: boolean): void {
    const { isFollowing, transport } = this;
    this.live = goesOn ? recording : undefined;
    if (recording !== this.recording) return;
    this.showRecording(recording);
    if (!isFollowing || this.position >= this.range.end) return;
    transport.seek(Math.max(this.position, this.range.end - 1));
    transport.play();
  }

  /** From now on, it plays and seeks with that one. */
  shareTransport({ transport }: Session): void {
    this.close();
    (this.transport = transport).listeners.add(this);
    this.transportChanged('seek');
  }

  close(): void {
    this.transport.listeners.delete(this);
  }

  /** Works out what may be played, after the replay, the `turns` attribute or the mode has changed. */
  fitRange(): void {
    const { recording, transport } = this;
    const asked = (readTurns(String(this.element.turns)) ?? [{ from: 0, to: Infinity }]).map((turns) => {
      const start = clamp(turns.from - 1, recording.start, recording.end);
      return { from: start + 1, to: clamp(turns.to, start, recording.end) };
    });
    const passages = (this.passages = merged(asked));
    this.range = { start: passages[0]!.from - 1, end: passages.at(-1)!.to };
    const chapters =
      this.chaptersOnly && !this.isLive
        ? merged([...this.replay.highlights, ...this.replay.written.notes], 0)
        : [];
    const chosen = passages.flatMap((passage) =>
      chapters
        .filter((chapter) => overlap(chapter, passage))
        .map(({ from, to }) => ({ from: Math.max(from, passage.from), to: Math.min(to, passage.to) })),
    );
    const played = chosen.length > 0 || passages.length === 1 ? chosen : passages;
    transport.playlist = played.map(({ from, to }) => ({ start: from - 1, end: to }));
    transport.gaps = passages
      .slice(1)
      .map(({ from }, index) => ({ start: passages[index]!.to, end: from - 1 }));
    transport.refresh();
    this.reported = this.position;
    this.requestUpdate();
  }

  step(count: number, by: 'turn' | 'phase'): void {
    this.transport.step(count, by === 'turn' ? 1 : this.replay.game.phases.length);
  }

  visit(place: Place): void {
    this.transport.pause();
    this.transport.seek(positionOf(place, this.replay.game.phases));
    this.select(place.unit ?? null);
  }

  select(id: number | null): void {
    const unit = id !== null && isUnitId(id) ? id : null;
    if (unit === this.selected) return;
    this.selected = unit;
    this.requestUpdate();
    this.emit('unitselect', { id: unit });
  }

  playChaptersOnly(only: boolean): void {
    const { transport } = this;
    this.chaptersOnly = only;
    this.fitRange();
    if (!only) return;
    this.element.attachments.withPresenter(() => this.draw());
    transport.seek(transport.playlist[0]?.start ?? 0);
    transport.play();
  }

  showRecording(recording: Recording): void {
    this.replaceReplay(this.replay.branch(recording));
  }

  replaceReplay(replay: LoadedReplay): void {
    this.replay = replay;
    this.fitRange();
    this.draw();
  }

  requestUpdate(): void {
    this.element.requestUpdate();
  }

  transportChanged(change: TransportChange): void {
    const { replay, position, reported, selected } = this;
    const phases = replay.game.phases.length;
    const differs = (count: typeof phasesOver, parts: number): boolean =>
      count(position, parts) !== count(reported, parts);
    this.reported = position;
    this.draw();
    if (change === 'seek' || change === 'pause')
      this.ui.announce(() => replay.describeStep(position, selected));
    if (change === 'play' || differs(phasesOver, phases) || differs(phasesBegun, phases))
      this.requestUpdate();
    if (change === 'seek' ? position !== reported : differs(phasesOver, 1))
      this.emit('turnchange', { turn: position });
    if (change === 'play' || change === 'pause') this.emit(change);
    if (change === 'end' && !this.isLive) this.emit('ended');
  }

  draw(): void {
    const { recording, scene, theme, element } = this;
    const { screen, presenter } = element.attachments;
    const phases = this.replay.game.phases.length;
    // With reduced motion, playing shows only the ends of phases.
    const position =
      this.playing && element.reducedMotion ? phasesOver(this.position, phases) / phases : this.position;
    if (position < recording.end) this.ui.dismissEnding(false);
    // Before a turn, and where playing starts, the board is as the bots saw it.
    const starts = [this.range, ...this.transport.playlist].map(({ start }) => start);
    starts.push(...this.stops.map((stop) => turnsOver(stop.position)));
    const isFresh = position === startOf(turnOf(position)) || starts.includes(turnsOver(position));
    try {
      screen?.draw({ recording, scene, theme, position, isFresh }, presenter);
      moveScrubber(element.renderRoot, this.transport);
      presenter?.scrollText();
      const unit =
        this.selected !== null && this.replay.units(this.position).find(({ id }) => id === this.selected);
      if (unit) screen?.mark(unit.id, unit, scene.unitSize);
    } catch (error) {
      element.fail(error);
    }
  }

  private emit(type: string, detail?: object): void {
    this.element.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/** The little that moves on every frame is set by hand; the rest is rendered once a phase. */
export function moveScrubber(root: ParentNode, transport: Transport): void {
  const scrubber = root.querySelector<HTMLElement>('.scrubber');
  scrubber?.style.setProperty('--played', String(transport.shareOf(transport.position)));
}
