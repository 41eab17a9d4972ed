import { Canvas, DOMMatrix, Image, loadImage } from '@napi-rs/canvas';

/** What pixi and drawn replays expect of a browser, partly as it loads. A missing one gives wrong pixels, not an error. */
const BROWSER_GLOBALS = {
  navigator: { userAgent: '' },
  requestAnimationFrame: (): number => 0,
  cancelAnimationFrame: (): void => {},
  OffscreenCanvas: Canvas,
  HTMLImageElement: Image,
  DOMMatrix,
  createImageBitmap: async (file: Blob): Promise<Image> => loadImage(await file.arrayBuffer()),
};

export function provideBrowserGlobals(): void {
  for (const [name, value] of Object.entries(BROWSER_GLOBALS)) {
    (globalThis as Record<string, unknown>)[name] ??= value;
  }
}
