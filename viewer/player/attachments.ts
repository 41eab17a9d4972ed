import type { CSSResult } from 'lit';
import type { DrawnControls } from '../scenes/drawn/controls.ts';
import type { Debugger } from './debug-host.ts';
import type { Presenter, PresenterHost } from '../plugins/story/presenter.ts';
import { NARROW, Screen } from './screen.ts';
import type { Session } from './session.ts';
import type { Attached } from './attached.ts';

/**
 * What a session needs while it is on a page: the screen, a presenter once there are notes or a camera, and in debug
 * mode the debugger. They load in their own time, so changes wait their turn and each looks anew at what is wanted.
 */
export class Attachments implements Attached {
  screen: Screen | undefined;
  private presenting: Presenter | undefined;
  private drawn: DrawnControls | undefined;
  private wantsPresenter = false;
  private queue = Promise.resolve();
  private debugging: { session: Session; tools: Debugger } | undefined;

  constructor(private readonly element: PresenterHost & { debug: boolean }) {}

  get presenter(): Presenter | undefined {
    return this.presenting?.session === this.element.session ? this.presenting : undefined;
  }

  withPresenter(act: (presenter: Presenter) => void): void {
    if (this.presenter) return act(this.presenter);
    this.wantsPresenter = true;
    this.update().then(
      () => this.presenter && act(this.presenter),
      (error: unknown) => this.element.fail(error),
    );
  }

  get debugger(): Debugger | undefined {
    return this.debugging?.session === this.element.session ? this.debugging?.tools : undefined;
  }

  update(): Promise<void> {
    const change = this.queue.then(() => this.change());
    this.queue = change.catch(() => undefined);
    return change;
  }

  private async change(): Promise<void> {
    const { element, debugging } = this;
    const session = element.isConnected ? element.session : undefined;
    if (debugging && (debugging.session !== session || !element.debug)) {
      debugging.tools.dispose();
      debugging.session.overlays.delete(debugging.tools);
      this.debugging = undefined;
    }
    if (this.drawn && (this.drawn.session !== session || !session.overlays.has(this.drawn))) {
      this.drawn.dispose();
      this.drawn = undefined;
    }
    if (!session) {
      this.screen?.destroy();
      this.screen = undefined;
      return;
    }
    if (element.debug && !this.debugging) await this.addDebugger(session);
    if (session.recording.header.drawing && !this.drawn) await this.addDrawnControls(session);
    if (!this.presenter && this.needsPresenter(session)) await this.addPresenter(session);
    await this.presenter?.readAttributes();
    element.requestUpdate();
    await element.updateComplete;
    (this.screen ??= await this.createScreen(element.renderRoot)).remeasure();
    this.redraw();
  }

  /** The overlays are sized to the board, so they follow it. */
  private redraw(): void {
    const { session } = this.element;
    if (session && this.needsPresenter(session)) this.withPresenter((presenter) => presenter.remeasure());
    session?.draw();
    this.element.requestUpdate();
  }

  private async createScreen(root: ParentNode): Promise<Screen> {
    const { BoardRenderer } = await import('./loaded-replay.ts');
    const canvas = root.querySelector<HTMLCanvasElement>('[part=board]')!;
    const overlay = root.querySelector<SVGSVGElement>('.overlay')!;
    return new Screen(await BoardRenderer.create(canvas), canvas, overlay, () => this.redraw());
  }

  private needsPresenter({ replay, recording }: Session): boolean {
    const { notes, camera, ids, coordinates, childElementCount, textContent, clientWidth } = this.element;
    const mayFollowHero = recording.header.players.length === 1 && clientWidth > 0 && clientWidth < NARROW;
    const hasNotes = notes || childElementCount || textContent.trim() || replay.written.notes.length;
    return Boolean(this.wantsPresenter || hasNotes || camera || ids || coordinates || mayFollowHero);
  }

  private async addPresenter(session: Session): Promise<void> {
    const { Presenter } = await import('../plugins/story/presenter.ts');
    this.presenting = new Presenter(this.element, session);
    this.adopt(Presenter.styles);
  }

  private async addDrawnControls(session: Session): Promise<void> {
    if (import.meta.env.WITHOUT_DRAWN) return;
    const { DrawnControls } = await import('../scenes/drawn/controls.ts');
    session.overlays.add((this.drawn = new DrawnControls(session)));
    this.adopt(DrawnControls.styles);
  }

  private adopt({ styleSheet }: CSSResult): void {
    const sheets = this.element.shadowRoot!.adoptedStyleSheets;
    if (!sheets.includes(styleSheet!)) sheets.push(styleSheet!);
  }

  private async addDebugger(session: Session): Promise<void> {
    if (import.meta.env.WITHOUT_DEBUGGER) return;
    const tools = await (await import('../plugins/debugger/index.ts')).createDebugger(session);
    this.debugging = { session, tools };
    session.overlays.add(tools);
    this.adopt(tools.styles);
  }
}
