import { LitElement, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { clamp } from '../../engine/replay/position.ts';
import { messageOf } from '../../formats/errors.ts';
import type { Theme } from '../render/theme.ts';
import { handleKey } from './actions.ts';
import { Attachments } from './attachments.ts';
import { controlStyles } from './control-styles.ts';
import { endingStyles } from './ending-styles.ts';
import { frame } from './frame.ts';
import { frameStyles } from './frame-styles.ts';
import { placeFor, reveal } from './links.ts';
import type { LoadedReplay } from './loaded-replay.ts';
import { Loading, type Source } from './loading.ts';
import { PageObserver } from './page-observer.ts';
import { panelStyles } from './panel-styles.ts';
import { numberIn } from './place.ts';
import { Session } from './session.ts';
import { SPEEDS } from './transport.ts';

/** The properties that the attachments depend on. */
const ATTACHING = ['debug', 'notes', 'camera', 'ids', 'coordinates'] as const;

/** Plays a botreel replay. */
export class BotreelPlayer extends LitElement {
  static override styles = [frameStyles, panelStyles, endingStyles, controlStyles];

  static override properties: PropertyDeclarations = {
    src: {},
    turn: { noAccessor: true, converter: (text) => numberIn(text) ?? 0 },
    turns: {},
    notes: {},
    camera: {},
    ids: { type: Boolean },
    coordinates: { type: Boolean },
    speed: { converter: (text) => numberIn(text) ?? 1 },
    theme: {},
    unit: { converter: (text) => numberIn(text) ?? null },
    autoplay: { type: Boolean },
    loop: { type: Boolean },
    debug: { type: Boolean, reflect: true },
    noControls: { type: Boolean, attribute: 'no-controls', reflect: true },
  };

  /** The address of a `.reel` file. */
  src: string | null = null;
  /** The turns to show, such as `10-30` or `20-22,84-86`. */
  turns: string | null = null;
  /** The address of a notes file. Without it, notes may stand inside the element. */
  notes: string | null = null;
  /** `unit 113` or `X Y WIDTH HEIGHT`, wherever no note has a camera. */
  camera: string | null = null;
  /** Writes each unit's id on it. */
  ids = false;
  /** Numbers the rows and columns. */
  coordinates = false;
  theme: Theme | 'auto' = 'auto';
  /** The id of the unit that is selected at first. */
  unit: number | null = null;
  autoplay = false;
  loop = false;
  debug = false;
  noControls = false;

  /** @internal */
  session: Session | undefined;
  private loading: Loading | undefined;
  private loadedSrc: string | null = null;
  private currentSpeed = 1;
  private failure: string | null = null;
  /** What was asked for before there was a replay. */
  private wish: { position?: number; playing?: boolean } = {};
  /** @internal */
  readonly attachments: Attachments = new Attachments(this);
  private readonly page = new PageObserver(this, {
    changed: () => this.requestUpdate(),
    moved: () => this.attachments.screen?.remeasure() && this.session?.draw(),
    followLink: (place) => {
      reveal(this);
      this.focus({ preventScroll: true });
      void this.ready.then(() => this.session?.visit(place));
    },
  });

  constructor() {
    super();
    this.addEventListener('keydown', (event) => this.session && handleKey(this.session, event));
    new MutationObserver(() => this.attach()).observe(this, {
      childList: true,
      subtree: true,
      characterData: true,
    });
  }

  /** The position: 0 is the start, N is after turn N, and a fraction lies inside the next turn. */
  get turn(): number {
    return this.session?.position ?? this.wish.position ?? 0;
  }

  set turn(position: number) {
    if (this.session && this.src === this.loadedSrc) this.session.transport.seek(Number(position));
    else this.wish.position = Number(position);
  }

  /** From 0.25 to 16. */
  get speed(): number {
    return this.currentSpeed;
  }

  set speed(speed: number) {
    if (speed > 0) this.currentSpeed = clamp(speed, SPEEDS[0], SPEEDS.at(-1)!);
  }

  /** The number of the replay's last turn, or 0 before it has loaded. */
  get turnCount(): number {
    return this.session?.replay.end ?? 0;
  }

  get playing(): boolean {
    return this.session?.playing ?? this.wish.playing ?? false;
  }

  /** The id of the selected unit, or null. */
  get selected(): number | null {
    return this.session ? this.session.selected : this.firstUnit;
  }

  /** Why the replay cannot be shown, or null. */
  get error(): string | null {
    return this.failure;
  }

  /** Resolves when loading has finished, well or with `error`. Asking for it loads a player that is far off screen. */
  get ready(): Promise<void> {
    this.followSrc();
    this.loading?.start();
    return this.loading?.finished ?? Promise.resolve();
  }

  /** @internal */
  get resolvedTheme(): Theme {
    if (this.theme === 'light' || this.theme === 'dark') return this.theme;
    return this.page.prefersDark ? 'dark' : 'light';
  }

  /** @internal */
  get reducedMotion(): boolean {
    return this.page.reducedMotion;
  }

  /** @internal */
  get isVisible(): boolean {
    return this.page.visible;
  }

  /** Shows the bytes of a `.reel` file. With `keepPlace`, the position and the selection stay. Returns `ready`. */
  load(bytes: Uint8Array | ArrayBuffer, { keepPlace = false } = {}): Promise<void> {
    this.loadedSrc = this.src;
    // A copy, since they are read later and the caller may reuse them.
    this.begin(new Uint8Array(bytes), keepPlace);
    return this.ready;
  }

  play(): void {
    void this.ready;
    if (this.error === null) this.wish.playing = true;
    this.session?.transport.play();
  }

  pause(): void {
    this.followSrc();
    this.wish.playing = false;
    this.session?.transport.pause();
  }

  seek(turn: number): void {
    void this.ready;
    this.turn = turn;
  }

  /** Pauses, and goes this many whole turns on, or back. */
  step(turns = 1): void {
    this.whenLoaded((session) => session.step(turns, 'turn'));
  }

  /** Pauses, and goes this many phases on, or back. */
  stepPhase(phases = 1): void {
    this.whenLoaded((session) => session.step(phases, 'phase'));
  }

  /** Selects a unit by its id, or none with null. */
  select(id: number | null): void {
    this.whenLoaded((session) => session.select(numberIn(String(id)) ?? null));
  }

  /** @internal */
  fail(error: unknown): void {
    this.close();
    this.wish = {};
    this.failure = messageOf(error);
    this.dispatchEvent(new CustomEvent('error', { detail: { message: this.error } }));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const defaults = { tabindex: '0', role: 'group', 'aria-label': 'Replay' };
    for (const [name, value] of Object.entries(defaults))
      if (!this.hasAttribute(name)) this.setAttribute(name, value);
    // A site's router scrolls to the top once its page is there, and so would undo an earlier scroll.
    if (placeFor(this))
      requestAnimationFrame(() => void this.ready.then(() => placeFor(this) && reveal(this)));
    this.attach();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.attach();
  }

  /** The panels and the debugger run a game's code too. If that throws, they must not freeze beside a moving board. */
  protected override performUpdate(): void {
    const focused = this.shadowRoot?.activeElement;
    try {
      super.performUpdate();
      // The keys must keep working when a menu or a button goes away.
      if (focused && !focused.isConnected && !this.shadowRoot?.activeElement)
        this.focus({ preventScroll: true });
    } catch (error) {
      if (!this.session) throw error;
      this.fail(error);
    }
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    this.followSrc();
    if (this.page.near || this.page.mayBePrinted) this.loading?.start();
    const { session } = this;
    // Mended notes deserve another try.
    if (this.error !== null && this.loading && (changed.has('notes') || changed.has('camera')))
      this.begin(this.loading.source, false);
    if (!session) return;
    if (changed.has('speed') || changed.has('loop')) this.setPace(session);
    session.transport.refresh();
    if (changed.has('turns')) {
      this.checkTurns(session.replay);
      session.fitRange();
    }
    if (changed.has('unit')) session.select(this.firstUnit);
    if (ATTACHING.some((name) => changed.has(name))) this.attach();
    this.attachments.presenter?.follow();
  }

  protected override render(): TemplateResult {
    const { session, error } = this;
    const status =
      error === null
        ? ({ kind: this.loading ? 'loading' : 'empty' } as const)
        : ({
            kind: 'error',
            message: error,
            retry: this.src ? () => this.begin(this.src!, false) : undefined,
          } as const);
    return frame({ session, theme: this.resolvedTheme, status, hasControls: !this.noControls });
  }

  protected override updated(): void {
    this.session?.draw();
  }

  /** Frameworks set properties to the text of their attributes. */
  private get firstUnit(): number | null {
    return numberIn(String(this.unit)) ?? null;
  }

  private setPace({ transport }: Session): void {
    Object.assign(transport, { speed: this.speed, loop: this.loop });
  }

  private checkTurns(replay: LoadedReplay): void {
    if (this.turns) replay.checkTurns(String(this.turns));
  }

  private whenLoaded(act: (session: Session) => void): void {
    const { ready, session } = this;
    if (session) act(session);
    else void ready.then(() => this.session && act(this.session));
  }

  private followSrc(): void {
    if (this.src === this.loadedSrc) return;
    this.loadedSrc = this.src;
    this.begin(this.src || undefined, false);
  }

  private begin(source: Source | undefined, keepPlace: boolean): void {
    if (!keepPlace) this.close();
    const outcome = { opened: this.open.bind(this), failed: this.fail.bind(this) };
    const next = source === undefined ? undefined : new Loading(source, outcome);
    this.loading?.replaceWith(next);
    this.loading = next;
    this.failure = null;
    this.requestUpdate();
  }

  private close(): void {
    if (this.session) this.wish.playing = undefined;
    this.session?.close();
    this.session = undefined;
    this.attach();
    this.requestUpdate();
  }

  private attach(): void {
    this.attachments.update().catch((error: unknown) => this.session && this.fail(error));
  }

  private async open(replay: LoadedReplay, signal: AbortSignal): Promise<void> {
    this.checkTurns(replay);
    const previous = this.session?.recording.header.game === replay.game.id ? this.session : undefined;
    if (previous) {
      const { recording } = previous;
      previous.replaceReplay(replay);
      this.attachments.debugger?.reloaded(recording);
    }
    const session = previous ?? this.createSession(replay);
    if (!previous) this.setPace(session);
    await this.attachments.update();
    if (signal.aborted || session !== this.session) return;
    this.dispatchEvent(new CustomEvent('load'));
    const autoplay = this.autoplay && !this.reducedMotion && !placeFor(this);
    if (!previous && (this.wish.playing ?? autoplay)) session.transport.play();
  }

  private createSession(replay: LoadedReplay): Session {
    this.session?.close();
    const position = this.wish.position ?? numberIn(this.getAttribute('turn')) ?? 0;
    this.wish.position = undefined;
    return (this.session = new Session(this, replay, {
      turn: position || 0,
      unit: this.firstUnit ?? undefined,
      ...placeFor(this),
    }));
  }
}
