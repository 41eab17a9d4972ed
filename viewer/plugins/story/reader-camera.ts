import type { Framing } from '../../../formats/replay/model.ts';
import { shortened } from '../../../formats/text.ts';
import type { CameraControls, PlayerElement } from '../../player/plugin.ts';
import type { Pointer } from '../../player/screen.ts';
import { configure, configureAll, notify, type PlayerState } from '../../player/state.ts';
import type { Size, View } from '../../render/layout.ts';
import type { Point } from '../../render/scene.ts';
import { boxAt, Camera, centreOf } from '../../story/camera.ts';

const MOVE_MS = 500;
/** The fewest units' widths that a reader can zoom in to. */
const CLOSEST = 3;
/** The share of the view that a key pans by. */
const PAN_STEP = 1 / 6;

/** The camera of a player: the author's, until the reader takes it over. */
export class ReaderCamera implements CameraControls {
  private authors: Framing | undefined;
  private shown: { view: View; canvas: Size } | undefined;
  private move: { from: View; since: number } | undefined;
  private nextFrame = 0;

  constructor(
    private readonly state: PlayerState,
    private readonly element: PlayerElement,
  ) {}

  private get camera(): Camera {
    return new Camera(this.state.recording, this.state.scene);
  }

  framing(): Framing | undefined {
    const { aim, shown } = this;
    if (!aim || !shown) return undefined;
    const framing = 'unit' in aim ? aim : this.camera.framingOf(shown.view);
    return Object.fromEntries(
      Object.entries(framing).map(([key, value]) => [key, shortened(Number(value))]),
    ) as Framing;
  }

  private get aim(): Framing | undefined {
    return this.state.camera === undefined ? this.authors : (this.state.camera ?? undefined);
  }

  /** A new framing of the author's takes the camera back. While playing it glides there, and a seek cuts. */
  followAuthor(authors: Framing | undefined): void {
    if (JSON.stringify(authors) === JSON.stringify(this.authors)) return;
    const { shown, state } = this;
    const glides = shown && state.clock.playing && !this.element.reducedMotion;
    this.move = glides ? { from: shown.view, since: performance.now() } : undefined;
    this.authors = authors;
    if (authors && shown) configure(state, { camera: undefined });
  }

  view(position: number, canvas: Size): View | undefined {
    const { state, camera } = this;
    if (state.camera !== undefined) this.move = undefined;
    const progress = this.move ? (performance.now() - this.move.since) / MOVE_MS : 1;
    const whole = camera.view(undefined, position, canvas);
    const view = camera.moving(this.move?.from ?? whole, this.aim, progress, position, canvas);
    this.shown = { view: view ?? whole, canvas };
    cancelAnimationFrame(this.nextFrame);
    if (progress < 1) this.nextFrame = requestAnimationFrame(() => notify(state, 'picture'));
    return view;
  }

  zoom(factor: number, about?: Pointer): void {
    const { aim, shown, state } = this;
    if (!shown || !Number.isFinite(factor)) return;
    const { view, canvas } = shown;
    const side = Math.min(view.width, view.height) / state.scene.unitSize;
    const by = Math.min(factor, Math.max(1, side / CLOSEST));
    const size = { width: view.width / by, height: view.height / by };
    if (size.width >= this.camera.view(undefined, 0, canvas).width) return this.take(null);
    if (aim && 'unit' in aim) return this.take({ unit: aim.unit, size: side / by });
    const centre = centreOf(view);
    const fixed = (about && this.pointAt(about)) ?? centre;
    const moved = { x: fixed.x + (centre.x - fixed.x) / by, y: fixed.y + (centre.y - fixed.y) / by };
    this.take(this.camera.framingOf(boxAt(moved, size)));
  }

  drag(from: Pointer, to: Pointer): void {
    const [start, end] = [this.pointAt(from), this.pointAt(to)];
    if (start && end && this.aim) this.shift(start.x - end.x, start.y - end.y);
  }

  pan(across: number, down: number): void {
    const { width = 0, height = 0 } = this.shown?.view ?? {};
    this.shift(across * PAN_STEP * width, down * PAN_STEP * height);
  }

  private pointAt(pointer: Pointer): Point | undefined {
    return this.element.screen?.pointAt(pointer);
  }

  private shift(x: number, y: number): void {
    const view = this.shown?.view;
    if (view) this.take(this.camera.framingOf({ ...view, x: view.x + x, y: view.y + y }));
  }

  private take(camera: Framing | null): void {
    configureAll(this.state, { camera });
  }
}
