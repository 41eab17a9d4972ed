export type Context = CanvasRenderingContext2D;

/** Export provides `OffscreenCanvas` too. Both kinds of context can do all that is asked of them here. */
export function createContext(width: number, height: number): Context {
  const canvas = new OffscreenCanvas(Math.max(1, Math.ceil(width)), Math.max(1, Math.ceil(height)));
  return canvas.getContext('2d') as unknown as Context;
}
