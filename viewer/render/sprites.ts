import { DOMAdapter, Sprite, Texture, TextureSource } from 'pixi.js';
import type { Box, Paint } from './scene.ts';

/** Phones refuse canvases that are much larger. */
const MAX_SIDE = 4096;

/** Paints each picture once for one size of cell. Copying pixels is far faster than filling paths on every frame. */
export class Sprites {
  private readonly textures = new Map<string, Texture>();

  constructor(readonly cell: number) {}

  get(key: string, paint: Paint, area: number | Box | (() => Box) = 1): Sprite {
    let texture = this.textures.get(key);
    if (!texture) {
      texture = this.paint(paint, typeof area === 'function' ? area() : area);
      this.textures.set(key, texture);
    }
    return new Sprite(texture);
  }

  destroy(): void {
    for (const texture of this.textures.values()) {
      // Shrinking frees the pixels now. The garbage collector does not know how large they are.
      Object.assign(texture.source.resource as object, { width: 1, height: 1 });
      texture.destroy(true);
    }
    this.textures.clear();
  }

  private paint(paint: Paint, area: number | Box): Texture {
    const box = typeof area === 'number' ? { x: -area / 2, y: -area / 2, width: area, height: area } : area;
    const scale = Math.min(this.cell, MAX_SIDE / Math.max(box.width, box.height));
    // Counting from a cell's corner puts the picture's pixels right on those of the canvas.
    const left = Math.floor((box.x + 0.5) * scale) - scale / 2;
    const top = Math.floor((box.y + 0.5) * scale) - scale / 2;
    const width = Math.max(1, Math.ceil((box.x + box.width) * scale - left));
    const height = Math.max(1, Math.ceil((box.y + box.height) * scale - top));
    const canvas = DOMAdapter.get().createCanvas(width, height);
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.setTransform(scale, 0, 0, scale, -left, -top);
    paint(context);
    // With this resolution the texture measures in cells, so a sprite's natural scale is 1.
    // A CanvasSource would round its size and so clear the canvas.
    const source = new TextureSource({ resource: canvas, resolution: scale });
    return new Texture({ source, defaultAnchor: { x: -left / width, y: -top / height } });
  }
}
