import { html, type LitElement, type TemplateResult } from 'lit';
import { startOf } from '../../../engine/replay/position.ts';
import { cameraFor } from '../../../engine/replay/notes.ts';
import type { Notes } from '../../../formats/notes/read.ts';
import type { Framing } from '../../../formats/replay/model.ts';
import { overlap } from '../../story/passages.ts';
import type { Drawn } from '../../render/board-renderer.ts';
import type { Size, View } from '../../render/layout.ts';
import { paintAnnotations } from '../../story/annotations.ts';
import { readingSeconds, SLOW_MOTION, Story, type Telling } from '../../story/story.ts';
import { ACTIONS } from '../../player/actions.ts';
import type { Presentation } from '../../player/attached.ts';
import { keyOf } from '../../player/controls.ts';
import { NARROW } from '../../player/screen.ts';
import type { Session } from '../../player/session.ts';
import { notePanel, noteStyles } from './note-panel.ts';
import { fetchNotes, notesInside, notesFrom } from './notes-source.ts';
import { ReaderCamera } from './reader-camera.ts';
import type { Recording } from '../../../engine/game/game.ts';

/** The element, with the attributes that are about notes and the camera. */
export interface PresenterHost extends LitElement {
  readonly session: Session | undefined;
  readonly notes: string | null;
  readonly camera: string | null;
  ids: boolean;
  coordinates: boolean;
  fail(error: unknown): void;
}

/** In CSS pixels. */
const LEAST_TYPE = 12;

/** Tells a session's story: it points the camera, draws the notes, and has the transport wait for them. */
export class Presenter implements Presentation {
  static readonly styles = noteStyles;
  readonly reader: ReaderCamera;
  private story!: Story;
  /** What the story was made from. */
  private sources: unknown[] = [];
  private camera: Framing | undefined;
  private hero: Framing | undefined;
  private reading: { text: string; since: number; position: number } | undefined;
  private fetched: { url: string; text: string } | undefined;
  /** The notes of the attribute or of the element's content, and the match that they were read for. */
  private read: { text: string | undefined; of: Recording } | undefined;

  constructor(
    private readonly element: PresenterHost,
    readonly session: Session,
  ) {
    this.reader = new ReaderCamera(session);
    this.remeasure();
  }

  get fills(): boolean {
    return this.hero !== undefined;
  }

  get painting(): string {
    const { shapes, marks, rings, ids, coordinates } = this.now;
    return JSON.stringify([shapes, marks, rings, ids, coordinates]);
  }

  private get now(): Telling {
    this.follow();
    return this.story.at(this.session.toldTurn);
  }

  /** Throws an `InputError` if the notes or the camera do not fit the replay. */
  async readAttributes(): Promise<void> {
    const { element, session } = this;
    const { notes: url, camera } = element;
    if (url && url !== this.fetched?.url) this.fetched = { url, text: await fetchNotes(url) };
    if (element.notes !== url || session !== element.session) return;
    const text = url ? this.fetched!.text : notesInside(element);
    const { original } = session.replay;
    this.camera = camera ? cameraFor(original, camera) : undefined;
    if (text === this.read?.text && (text === undefined || original === this.read?.of)) return;
    this.useNotes(text === undefined ? undefined : notesFrom(original, text, url || 'The notes in the page'));
    this.read = { text, of: original };
  }

  useNotes(notes: Notes | undefined): void {
    this.session.replay.useNotes(notes);
    this.session.fitRange();
  }

  remeasure(): void {
    const width = this.element.clientWidth;
    const hero = width < NARROW ? this.reader.camera.hero(width) : undefined;
    if (!hero !== !this.hero) this.hero = hero;
    this.follow();
  }

  /** Brings the story and the transport up to date with the session. */
  follow(): void {
    const { session, camera, hero } = this;
    const { ids, coordinates } = this.element;
    const { recording, replay, transport, chaptersOnly, passages, scene } = session;
    const { notes } = replay.written;
    const sources = [recording, notes, passages, transport.speed, camera, hero, ids, coordinates];
    if (sources.every((source, index) => source === this.sources[index])) return;
    this.sources = sources;
    const highlights = chaptersOnly ? replay.highlights : [];
    const story = (this.story = new Story(recording, this.reader.camera, notes, highlights, {
      camera,
      hero,
      ids,
      coordinates,
    }));
    session.slow = story.slow.map((stretch) => ({ ...stretch, factor: SLOW_MOTION }));
    session.stops = passages
      .flatMap((passage) => story.holdsIn(passage, scene.turnSeconds / transport.speed))
      .map(({ turn, seconds, pauses }) => ({ position: startOf(turn), seconds, pauses }));
  }

  view(position: number, canvas: Size): View | undefined {
    return this.reader.view(this.now.camera, position, canvas);
  }

  paint(context: CanvasRenderingContext2D, drawn: Drawn, density: number): void {
    paintAnnotations(context, drawn, this.now, {
      font: 'system-ui, sans-serif',
      leastSize: LEAST_TYPE * density,
    });
  }

  toggle(what: 'ids' | 'coordinates'): void {
    this.element[what] = !this.element[what];
  }

  panel(): TemplateResult | undefined {
    const { replay, passages, toldTurn, transport } = this.session;
    const notes = replay.written.notes.filter((note) => passages.some((passage) => overlap(passage, note)));
    if (!notes.some(({ text }) => text)) return undefined;
    return notePanel(notes, toldTurn, ({ from }) => {
      transport.pause();
      transport.seek(startOf(from));
    });
  }

  scrollText(): void {
    const panel = this.element.renderRoot.querySelector('.told');
    const text = panel?.textContent ?? '';
    const { reading } = this;
    if (!panel || !this.session.playing) this.reading = undefined;
    else if (text !== reading?.text || this.session.position < reading.position) {
      if (reading) panel.scrollTop = 0;
      this.reading = { text, since: performance.now(), position: this.session.position };
    } else {
      reading.position = this.session.position;
      const share = (performance.now() - reading.since) / 1000 / readingSeconds(text);
      panel.scrollTop = Math.max(panel.scrollTop, share * panel.scrollHeight - panel.clientHeight / 2);
    }
  }

  menu(): TemplateResult {
    const { session, element } = this;
    const button = (name: 'zoomIn' | 'zoomOut' | 'follow' | 'resetCamera', isUseful = true): TemplateResult =>
      html`<button ?disabled=${!isUseful} @click=${() => ACTIONS[name].run(session)}>
        <kbd>${keyOf(ACTIONS[name])}</kbd>${ACTIONS[name].label}
      </button>`;
    const box = (name: 'ids' | 'coordinates'): TemplateResult =>
      html`<label
        ><input
          type="checkbox"
          .checked=${element[name]}
          @change=${() => this.toggle(name)}
        />${ACTIONS[name].label}</label
      >`;
    return html`<div class="menu" part="menu" role="group" aria-label="Camera">
      ${button('zoomIn')}${button('zoomOut')}${button('follow', session.selected !== null)}
      ${button('resetCamera', this.reader.isTakenOver)}${box('ids')}${box('coordinates')}
    </div>`;
  }
}
