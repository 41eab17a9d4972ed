import { Canvas, Image } from '@napi-rs/canvas';
import { type Adapter, DOMAdapter, type ICanvas } from 'pixi.js';
import { BoardRenderer } from '../../../render/board-renderer.ts';

/** The viewer's own renderer, on a canvas that needs no browser. Call `provideBrowserGlobals` before importing this. */
export function createRenderer(canvas: Canvas): Promise<BoardRenderer> {
  DOMAdapter.set({
    ...DOMAdapter.get(),
    createCanvas: (width = 1, height = 1) => new Canvas(width, height),
    createImage: () => new Image(),
    getCanvasRenderingContext2D: () => canvas.getContext('2d').constructor,
  } as unknown as Adapter);
  return BoardRenderer.create(canvas as unknown as ICanvas);
}
