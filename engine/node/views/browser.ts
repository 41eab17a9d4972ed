// As much of a browser as PIXI 6 and view modules need. It replaces globals, so it is only for a thread of its own.

import { Canvas, Image } from '@napi-rs/canvas';
import type * as Pixi6 from 'pixi6';
import { cssFamilies } from '../../../formats/drawn/properties.ts';

export type Pixi = typeof Pixi6;

const inert = (): void => {};
const LISTENERS = { addEventListener: inert, removeEventListener: inert };

function createElement(tag = 'div'): object {
  const parts = { ...LISTENERS, style: {}, appendChild: inert, removeChild: inert, setAttribute: inert };
  if (tag !== 'canvas') return parts;
  const canvas = new Canvas(1, 1);
  const context = canvas.getContext('2d');
  return Object.assign(canvas, parts, { getContext: (kind: string) => (kind === '2d' ? context : null) });
}

const INERT_CONTEXT = new Proxy(
  {},
  { get: () => () => ({ addColorStop: inert, width: 0 }), set: () => true },
);

/** Text is recorded as text, so its canvas needs a size and no pixels. */
class BlankCanvas {
  width = 0;
  height = 0;
  getContext(): object {
    return INERT_CONTEXT;
  }
}

/** Gives PIXI as the SDK has it, in an object that games may add to. */
export async function loadPixi(): Promise<Pixi> {
  const classes = ['HTMLVideoElement', 'ImageBitmap', 'XMLDocument', 'XMLHttpRequest', 'SVGElement'];
  Object.defineProperty(globalThis, 'navigator', { value: { userAgent: '' }, configurable: true });
  Object.assign(globalThis, LISTENERS, Object.fromEntries(classes.map((name) => [name, class {}])), {
    window: globalThis,
    self: globalThis,
    location: new URL('about:blank'),
    document: {
      ...LISTENERS,
      body: createElement(),
      createElement,
      getElementById: () => null,
      querySelector: () => createElement(),
      getElementsByClassName: () => [createElement()],
    },
    console: new Proxy({}, { get: () => inert }),
    localStorage: { getItem: () => null, setItem: inert, removeItem: inert },
    requestAnimationFrame: () => 1,
    cancelAnimationFrame: inert,
    Image,
    HTMLImageElement: Image,
    HTMLCanvasElement: {
      [Symbol.hasInstance]: (value: unknown) => value instanceof Canvas || value instanceof BlankCanvas,
    },
    CanvasRenderingContext2D: class {},
  });
  const original = await import('pixi6');
  class Text extends original.Text {
    constructor(text?: string, style?: Pixi6.TextStyle) {
      super(text, style, new BlankCanvas() as unknown as HTMLCanvasElement);
    }
  }
  // Text is measured on PIXI's shared canvas, and in the font that it will be painted in.
  const { measureText } = original.TextMetrics;
  original.TextMetrics.measureText = (text, style, wraps) => measureText(text, style, wraps);
  original.TextStyle.prototype.toFontString = function (this: Pixi6.TextStyle) {
    return `${this.fontWeight} ${pixelsOf(this.fontSize)}px ${cssFamilies(String(this.fontFamily))}`;
  };
  const { Sprite, Texture, AnimatedSprite, BitmapText, TilingSprite } = original;
  // Older games use the names of PIXI 4.
  for (const owner of [Sprite, Texture])
    Object.assign(owner, { fromFrame: owner.from, fromImage: owner.from });
  for (const { prototype } of [original.Point, original.ObservablePoint])
    Object.assign(prototype, { copy: prototype.copyFrom });
  const pixi = { ...original, Text, extras: { AnimatedSprite, BitmapText, TilingSprite } };
  Object.assign(globalThis, { PIXI: pixi });
  return pixi as unknown as Pixi;
}

export function pixelsOf(fontSize: number | string): number {
  const size = Number.parseFloat(String(fontSize)) || 0;
  return String(fontSize).endsWith('pt') ? (size * 4) / 3 : size;
}

/** Makes chance and time the same on every run. Time is what the returned clock says, and timers never fire. */
export function fixChanceAndTime(): { ms: number } {
  const clock = { ms: 0 };
  let state = 1;
  // Park and Miller's generator.
  Math.random = () => (state = (state * 48_271) % 0x7fffffff) / 0x7fffffff;
  const now = (): number => clock.ms;
  Date.now = performance.now = now;
  Object.assign(globalThis, {
    setTimeout: () => 1,
    setInterval: () => 1,
    Date: new Proxy(Date, {
      construct: (date, given) => Reflect.construct(date, given.length > 0 ? given : [now()]) as Date,
    }),
  });
  return clock;
}
