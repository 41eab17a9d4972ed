import { Canvas, Image } from '@napi-rs/canvas';
import { type Adapter, DOMAdapter, type ICanvas } from 'pixi.js';
import { Stage } from '../../stage/stage.ts';

/** The viewer's own stage, on a canvas that needs no browser. Call `provideBrowserGlobals` before importing this. */
export function createStage(canvas: Canvas): Promise<Stage> {
  DOMAdapter.set({
    ...DOMAdapter.get(),
    createCanvas: (width = 1, height = 1) => new Canvas(width, height),
    createImage: () => new Image(),
    getCanvasRenderingContext2D: () => canvas.getContext('2d').constructor,
  } as unknown as Adapter);
  return Stage.create(canvas as unknown as ICanvas);
}
