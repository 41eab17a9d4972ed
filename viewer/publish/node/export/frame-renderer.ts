import { Canvas } from '@napi-rs/canvas';
import type { Framing } from '../../../../formats/replay/model.ts';
import type { BoardRenderer } from '../../../render/board-renderer.ts';
import { type FullScene, loadScene } from '../../../scenes/registry.ts';
import { paintShapes } from '../../../render/shapes.ts';
import { Camera } from '../../../story/camera.ts';
import { Story } from '../../../story/story.ts';
import { THEME_COLORS } from '../../../render/theme.ts';
import { provideBrowserGlobals } from './browser-globals.ts';
import { drawResult, drawTitleCard } from './cards.ts';
import { type FrameLayout, frameLayout, type Look } from './frame-layout.ts';
import { fontFamilies } from './lettering.ts';
import { Scoreboard, type Setting } from './scoreboard.ts';
import type { Selection } from './selection.ts';
import type { Text, TextPage } from './text-bar.ts';

/** What one frame shows. */
export interface Cue {
  position: number;
  /** The turn that is named, and whose notes are shown. */
  turn: number;
  /** Leaves out what is still fading from the turn before. */
  isFresh?: boolean;
  /** Nothing stands for the whole board. */
  camera?: Framing;
  /** While the camera is on its way there: where from, and how far it has come, from 0 to 1. */
  move?: { from: Framing | undefined; progress: number };
  /** Of a text that has several. By default, the last. */
  page?: number;
  card?: 'title' | 'result';
}

/** The width of a phone, on which an upright frame is watched. */
const PHONE = 390;
/** Of the text on the board, in units of the design and in pixels. */
const LEAST_TYPE = { design: 14, pixels: 10 };

/** Draws frames of one size: the viewer's board, and around it what the element shows in HTML. */
export class FrameRenderer {
  readonly story: Story;
  readonly layout: FrameLayout;
  private readonly camera: Camera;
  private readonly setting: Setting;
  private readonly scoreboard: Scoreboard | undefined;
  /** What stands under the board between notes. */
  private readonly defaultText: Text;
  private frame: Canvas | undefined;

  private constructor(
    readonly scene: FullScene,
    private readonly boardRenderer: BoardRenderer,
    private readonly board: Canvas,
    selection: Selection,
    look: Look,
  ) {
    const { recording, passages, defaults } = selection;
    const notes = recording.header.captions ?? [];
    const { title } = recording.header;
    this.defaultText = title ? { title } : { title: recording.game.title, isQuiet: true };
    this.camera = new Camera(recording, scene);
    const hero = (look.height ?? 0) > look.width && !look.isStill ? this.camera.hero(PHONE) : undefined;
    this.story = new Story(recording, this.camera, notes, { ...defaults, hero });
    const turns = passages.flatMap(({ from, to }) =>
      Array.from({ length: to - from + 1 }, (_, index) => from + index),
    );
    this.layout = frameLayout(
      recording,
      scene.area,
      turns.map((turn) => this.textsOn(turn)),
      look,
    );
    this.setting = { recording, scene, theme: look.theme ?? 'dark', layout: this.layout };
    this.scoreboard = look.scoreboard ? new Scoreboard(this.setting) : undefined;
  }

  static async open(selection: Selection, look: Look): Promise<FrameRenderer> {
    const board = new Canvas(1, 1);
    provideBrowserGlobals();
    const boardRenderer = await (await import('./headless.ts')).createRenderer(board);
    return new FrameRenderer(await loadScene(selection.recording), boardRenderer, board, selection, look);
  }

  get hasScoreboard(): boolean {
    return this.scoreboard !== undefined;
  }

  pagesOn(turn: number): TextPage[] {
    return this.layout.textBar.pagesOf(this.textsOn(turn));
  }

  /** The board alone, as the element's canvas holds it: transparent around the edge. */
  drawBoard({ position, turn, isFresh, camera: framing, move, card }: Cue): Canvas {
    const { recording, scene, theme } = this.setting;
    const { viewport, scale } = this.layout;
    const from = this.camera.view(move?.from, position, viewport);
    const camera = this.camera.moving(from, framing, move?.progress ?? 1, position, viewport);
    const drawn = this.boardRenderer.draw({
      recording,
      scene,
      theme,
      position,
      isFresh,
      ...viewport,
      camera,
    });
    const font = {
      family: fontFamilies(),
      leastSize: Math.max(LEAST_TYPE.pixels, LEAST_TYPE.design * scale),
    };
    const context = this.board.getContext('2d') as unknown as CanvasRenderingContext2D;
    paintShapes(context, drawn, this.story.shapesOn(card ? Infinity : turn, position), font);
    return this.board;
  }

  /** The whole frame, opaque. The next one is drawn on the same canvas. */
  draw(cue: Cue): Canvas {
    const { setting, scoreboard } = this;
    const { width, height, top, bottom, viewport, textBar } = this.layout;
    const { background, surface } = THEME_COLORS[setting.theme];
    const frame = (this.frame ??= new Canvas(width, height));
    const context = frame.getContext('2d');
    // Clearing lets the canvas forget its earlier drawing commands.
    context.clearRect(0, 0, width, height);
    context.fillStyle = surface;
    context.fillRect(0, 0, width, height);
    if (cue.card === 'title') {
      drawTitleCard(context, setting);
      return frame;
    }
    context.fillStyle = background;
    context.fillRect(0, top, width, viewport.height);
    context.drawImage(this.drawBoard(cue), 0, top);
    if (!scoreboard) return frame;
    scoreboard.draw(context, cue);
    if (cue.card === 'result') drawResult(context, setting);
    else
      textBar.draw(
        context,
        this.pagesOn(cue.turn).at(cue.page ?? -1)!,
        height - bottom,
        bottom,
        setting.theme,
      );
    return frame;
  }

  close(): void {
    this.boardRenderer.destroy();
  }

  private textsOn(turn: number): Text[] {
    const told = this.story.at(turn).notes.filter(({ title, text }) => title || text);
    return told.length > 0 ? told : [this.defaultText];
  }
}
