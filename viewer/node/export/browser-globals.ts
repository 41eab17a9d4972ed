import { Canvas, DOMMatrix, Image } from '@napi-rs/canvas';

/** What pixi expects of a browser, partly as it loads. A missing one gives wrong pixels, not an error. */
const BROWSER_GLOBALS = {
  navigator: { userAgent: '' },
  requestAnimationFrame: (): number => 0,
  cancelAnimationFrame: (): void => {},
  OffscreenCanvas: Canvas,
  HTMLImageElement: Image,
  DOMMatrix,
};

export function provideBrowserGlobals(): void {
  for (const [name, value] of Object.entries(BROWSER_GLOBALS)) {
    (globalThis as Record<string, unknown>)[name] ??= value;
  }
}
