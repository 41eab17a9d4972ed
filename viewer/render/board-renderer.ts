import { CanvasRenderer, Container, type ICanvas, Ticker } from 'pixi.js';
import { turnsOver } from '../../engine/replay/position.ts';
import type { Box } from './scene.ts';
import type { Font, Picture, Projection } from './picture.ts';
import { fit, fitSharply, type Layout, tilesIn, toPixels } from './layout.ts';
import { type BoardShape, type Level, liesOnFloor, paintShapes } from './shapes.ts';
import { Sprites } from './sprites.ts';
import { TurnAnimation } from './turn-animation.ts';

/** With its clock stopped, pixi has to be told when to forget what was destroyed. */
const TIDY_EVERY = 256;

class StrictRenderer extends CanvasRenderer {
  /** Only pixi's GPU renderers generate code, and the check itself would trip a Content Security Policy. */
  override _unsafeEvalCheck(): void {}
}

/**
 * Draws replays on a canvas, with or without a DOM. What lies outside the board and its margin stays transparent.
 * The same picture always gives the same pixels.
 */
export class BoardRenderer {
  private readonly world = new Container();
  private last: Picture | undefined;
  private sprites: Sprites | undefined;
  private animation: TurnAnimation | undefined;
  private animations = 0;

  private constructor(private readonly renderer: CanvasRenderer) {}

  static async create(canvas: ICanvas): Promise<BoardRenderer> {
    // pixi's housekeeping would otherwise ask for animation frames for ever.
    Ticker.system.autoStart = false;
    const renderer = new StrictRenderer();
    await renderer.init({ canvas, width: 1, height: 1, backgroundAlpha: 0, skipExtensionImports: true });
    return new BoardRenderer(renderer);
  }

  draw(picture: Picture, shapes: readonly BoardShape[], font: Font): Projection {
    const { scene, camera, width, height } = picture;
    const overview = fitSharply(scene.area, picture);
    const layout = camera ? fit(camera, picture) : overview;
    // Whole steps of zoom, so that a moving camera does not repaint the sprites on every frame.
    const detail = overview.cell * Math.max(1, Math.ceil(layout.cell / overview.cell - 0.1));
    const animation = this.animationFor(picture, detail);
    animation.advance(picture.position);
    if (width !== this.last?.width || height !== this.last.height) this.renderer.resize(width, height);
    this.last = { ...picture };
    this.world.scale = layout.cell;
    const tiles = tilesIn(camera, animation.bounds);
    const context = this.renderer.canvas.getContext('2d') as CanvasRenderingContext2D;
    let clear = true;
    const render = (level?: Level): void => {
      for (const part of camera?.tiled ? (['tile', 'labels'] as const) : (['all'] as const)) {
        animation.show(part, level);
        for (const tile of tiles) {
          this.world.position = toPixels(layout, tile);
          this.renderer.render({ container: this.world, clear });
          clear = false;
        }
      }
    };
    const hasFloor = shapes.some(liesOnFloor);
    render(hasFloor ? 'floor' : undefined);
    const { x, y } = toPixels(layout, { x: 0, y: 0 });
    // The layout is up to half a pixel too far, which must not leave an empty first row.
    const origin = camera ? { x, y } : { x: Math.ceil(x - 0.5), y: Math.ceil(y - 0.5) };
    const paintScene = (): void => scene.paint(context, { ...picture, scale: layout.cell, origin });
    // A drawn replay's picture is all floor. What other scenes paint, such as fog, lies over the units.
    const isDrawn = picture.recording.game.drawing !== undefined;
    if (isDrawn) paintScene();
    const projection: Projection = {
      picture,
      layout,
      tiles,
      placeOf: (unit) => animation.placeOf(unit),
      hpAreas: () => animation.hpAreas(),
    };
    paintShapes(context, projection, shapes, font, 'floor');
    if (hasFloor) render('top');
    if (!isDrawn) paintScene();
    if (camera?.tiled) projection.window = this.keepOnce(animation.bounds, layout);
    paintShapes(context, projection, shapes, font, 'top');
    return projection;
  }

  destroy(): void {
    this.animation?.destroy();
    this.sprites?.destroy();
    this.world.destroy();
    this.renderer.destroy();
  }

  private keepOnce(board: Box, { cell }: Layout): Box {
    const { canvas } = this.renderer;
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    const x = Math.max(0, Math.round((canvas.width - board.width * cell) / 2));
    const y = Math.max(0, Math.round((canvas.height - board.height * cell) / 2));
    context.save();
    context.resetTransform();
    for (const left of [0, canvas.width - x]) context.clearRect(left, 0, x, canvas.height);
    for (const top of [0, canvas.height - y]) context.clearRect(0, top, canvas.width, y);
    context.restore();
    return { x, y, width: canvas.width - 2 * x, height: canvas.height - 2 * y };
  }

  private animationFor(
    { recording, scene, theme, position, isFresh = false }: Picture,
    cell: number,
  ): TurnAnimation {
    const { last } = this;
    const sameLook =
      last?.recording.header === recording.header &&
      last.scene === scene &&
      last.theme === theme &&
      this.sprites?.cell === cell;
    if (
      sameLook &&
      last.recording === recording &&
      (last.isFresh ?? false) === isFresh &&
      this.animation?.reaches(position)
    )
      return this.animation;
    this.animation?.destroy();
    this.animation = undefined;
    if (++this.animations % TIDY_EVERY === 0) this.renderer.gc.run();
    if (!sameLook || !this.sprites) {
      this.sprites?.destroy();
      this.sprites = new Sprites(cell);
    }
    this.animation = new TurnAnimation(scene, recording, turnsOver(position), theme, this.sprites, isFresh);
    this.world.addChild(this.animation.root);
    return this.animation;
  }
}
