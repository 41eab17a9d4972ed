// Gives PIXI a game's assets, and names the images that its textures stand for.

import { createHash } from 'node:crypto';
import { join, posix } from 'node:path';
import { Canvas } from '@napi-rs/canvas';
import type { BaseTexture, ISpritesheetData, Texture } from 'pixi6';
import { readAtlas, readBitmapFont } from '../../../formats/codingame/assets.ts';
import { decodeText } from '../../../formats/decode-text.ts';
import { imageSize } from '../../../formats/drawn/image-file.ts';
import type { Area } from '../../../formats/drawn/model.ts';
import { InputError } from '../../../formats/errors.ts';
import { firstJsonObject } from '../../../formats/json.ts';
import { LIMITS } from '../../../formats/limits.ts';
import type { RecordedImage } from '../../games/drawn/sdk/recorded-view.ts';
import { readBytes } from '../files.ts';
import type { Pixi } from './browser.ts';
import type { ViewFolders } from './record-view.ts';

const AVATAR_SIDE = 100;

/** Image files are never decoded here: a texture needs only their size. */
export class Textures {
  /** By what they show. */
  readonly images = new Map<string, RecordedImage>();
  private readonly sources = new Map<BaseTexture, string>();
  private readonly sizes = new Map<string, { width: number; height: number }>();
  private readonly names = new WeakMap<Texture, { version: number; name: string | undefined }>();

  constructor(private readonly pixi: Pixi) {}

  async load({ assets, paths }: ViewFolders): Promise<void> {
    const sorted = [...paths].sort();
    for (const path of sorted.filter((name) => /\.(png|jpe?g|gif|webp)$/i.test(name))) {
      const size = imageSize(readBytes(join(assets, path)));
      if (size) this.sizes.set(path, size);
    }
    for (let player = 0; player < LIMITS.players; player++)
      this.sizes.set(`$${player}`, { width: AVATAR_SIDE, height: AVATAR_SIDE });
    for (const path of this.sizes.keys()) this.pixi.Texture.addToCache(this.textureOf(path)!, path);
    for (const path of sorted.filter((name) => /\.(json|fnt|xml)$/i.test(name))) {
      try {
        const text = decodeText(readBytes(join(assets, path)));
        if (/\.json$/i.test(path)) await this.loadSheet(path, firstJsonObject(text, path));
        else this.loadFont(path, text);
      } catch (error) {
        // The folder may hold anything.
        if (!(error instanceof InputError)) throw error;
      }
    }
  }

  /** Undefined if its pixels are unknown. */
  nameOf(texture: Texture): string | undefined {
    const { baseTexture: base, frame, trim, orig } = texture;
    const version = texture._updateID + base.dirtyId;
    const known = this.names.get(texture);
    if (known?.version === version) return known.name;
    const rotated = texture.rotate === 2;
    const part = rotated ? { x: frame.x, y: frame.y, width: frame.height, height: frame.width } : frame;
    const untrimmed = trim && { x: trim.x, y: trim.y, width: orig.width, height: orig.height };
    const name = this.nameOfPart(base, part, rotated, untrimmed);
    this.names.set(texture, { version, name });
    return name;
  }

  nameOfPart(base: BaseTexture, area: Area, rotated = false, untrimmed?: Area): string | undefined {
    const canvas = (base.resource as { source?: unknown } | null)?.source;
    const bytes = canvas instanceof Canvas ? canvas.toBuffer('image/png') : undefined;
    const path = bytes
      ? `canvas ${createHash('sha256').update(bytes).digest('hex')}`
      : this.sources.get(base);
    if (path === undefined || /^\$\d$/.test(path)) return path;
    const scale = base.resolution;
    const inPixels = ({ x, y, width, height }: Area): Area => {
      const pixels = (length: number): number => Math.max(0, Math.round(length * scale));
      return { x: pixels(x), y: pixels(y), width: pixels(width), height: pixels(height) };
    };
    const part = inPixels(area);
    const image = {
      ...((rotated || part.width !== base.realWidth || part.height !== base.realHeight) && { part }),
      ...(rotated && { rotated }),
      ...(untrimmed && { untrimmed: inPixels(untrimmed) }),
      ...(scale !== 1 && { scale }),
    };
    const key = path + JSON.stringify(image);
    if (!this.images.has(key))
      this.images.set(key, { path, bytes, image: { name: `#${this.images.size}`, ...image } });
    return this.images.get(key)!.image.name;
  }

  private textureOf(given: string): Texture | undefined {
    const path = posix.normalize(given);
    const size = this.sizes.get(path);
    if (!size) return undefined;
    const base = new this.pixi.BaseTexture().setRealSize(size.width, size.height, 1);
    this.sources.set(base, path);
    return new this.pixi.Texture(base);
  }

  private async loadSheet(path: string, json: unknown): Promise<void> {
    const file = readAtlas(json)?.path;
    const texture = file && (this.textureOf(file) ?? this.textureOf(posix.join(posix.dirname(path), file)));
    if (texture) await new this.pixi.Spritesheet(texture, json as ISpritesheetData).parse();
  }

  private loadFont(path: string, xml: string): void {
    const font = readBitmapFont(xml);
    const files = [...new Set(font?.glyphs.map(({ page }) => page))];
    const pages = files.flatMap((file) => this.textureOf(posix.join(posix.dirname(path), file)) ?? []);
    if (!font || pages.length === 0 || pages.length < files.length) return;
    const data = Object.assign(new this.pixi.BitmapFontData(), {
      info: [{ face: font.name, size: font.size }],
      common: [{ lineHeight: font.lineHeight }],
      page: files.map((file, id) => ({ id, file })),
      char: font.glyphs.map(({ code, page, part, x, y, advance }) => ({
        ...part,
        id: code,
        page: files.indexOf(page),
        xoffset: x,
        yoffset: y,
        xadvance: advance,
      })),
      kerning: font.kernings.map(([first, second, amount]) => ({ first, second, amount })),
    });
    this.pixi.BitmapFont.install(data, pages);
  }
}
