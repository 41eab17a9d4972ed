import { channelsOf, WHITE } from '../../../formats/drawn/properties.ts';
import { bytesOfBase64, withoutExif } from '../../../formats/drawn/image-file.ts';
import type { Area, Drawing, NamedImage } from '../../../formats/drawn/model.ts';
import { InputError } from '../../../formats/errors.ts';
import { quote } from '../../../formats/text.ts';
import { clamp } from '../../../engine/replay/position.ts';

export type Context = CanvasRenderingContext2D;

/** Export provides `OffscreenCanvas` too. Both kinds of context can do all that is asked of them here. */
export function createContext(width: number, height: number): Context {
  const canvas = new OffscreenCanvas(Math.max(1, Math.ceil(width)), Math.max(1, Math.ceil(height)));
  return canvas.getContext('2d') as unknown as Context;
}

export type Pixels = ImageBitmap | HTMLCanvasElement;

/** In pixels of the stage. */
export interface ImageBox {
  width: number;
  height: number;
  /** Where its pixels lie in it, since empty edges may have been trimmed. */
  area: Area;
}

const AVATAR_SIDE = 100;
const PLACEHOLDER_SIDE = 64;
/** Cut and tinted copies are forgotten past this many pixels, those that were used longest ago first. */
const KEPT_PIXELS = 48_000_000;
/** What a copy costs however small it is. */
const LEAST_PIXELS = 4096;
/** Once a picture has tinted this many pixels, it tints smaller copies. They all fit among those that are kept. */
const TINTED_PIXELS = KEPT_PIXELS / 2;
/** In place of a tint: the image as a mask, in which red counts as much as alpha. */
export const AS_MASK = 'mask';

function paintAvatar(color: string): Pixels {
  const context = createContext(AVATAR_SIDE, AVATAR_SIDE);
  context.fillStyle = `${color}99`;
  context.beginPath();
  context.arc(50, 36, 18, 0, 2 * Math.PI);
  context.moveTo(18, 92);
  context.arc(50, 92, 32, Math.PI, 0);
  context.fill();
  return context.canvas;
}

/** Faint, because many may lie on top of each other. */
function paintPlaceholder(fill = '#c0c8d840'): Pixels {
  const context = createContext(PLACEHOLDER_SIDE, PLACEHOLDER_SIDE);
  context.fillStyle = fill;
  context.fillRect(0, 0, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE);
  context.strokeStyle = '#c0c8d880';
  context.strokeRect(0.5, 0.5, PLACEHOLDER_SIDE - 1, PLACEHOLDER_SIDE - 1);
  return context.canvas;
}

function cut(file: ImageBitmap, { x, y, width, height }: Area, rotated = false): Pixels {
  const context = createContext(width, height);
  if (rotated) context.setTransform(0, -1, 1, 0, 0, height);
  context.drawImage(file, -x, -y);
  return context.canvas;
}

/** The canvas's own multiplying gives wrong colours where an image is half transparent. */
export function tintInPlace(context: Context, tint: string): void {
  const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const { data } = image;
  if (tint === AS_MASK) {
    for (let at = 0; at < data.length; at += 4) data[at + 3] = (data[at + 3]! * data[at]!) / 255;
  } else {
    for (const [channel, factor] of channelsOf(tint).entries())
      for (let at = channel; at < data.length; at += 4) data[at] = (data[at]! * factor) / 255;
  }
  context.putImageData(image, 0, 0);
}

function tinted(source: Pixels, tint: string): Pixels {
  const context = createContext(source.width, source.height);
  context.drawImage(source, 0, 0);
  tintInPlace(context, tint);
  return context.canvas;
}

function halved(source: Pixels): Pixels {
  const context = createContext(source.width / 2, source.height / 2);
  context.drawImage(source, 0, 0, context.canvas.width, context.canvas.height);
  return context.canvas;
}

/** A replay's images by name. `$0` is the avatar of player 0. */
export class Images {
  private readonly named: Map<string, NamedImage>;
  private readonly copies = new Map<string, Pixels>();
  private keptPixels = 0;
  /** Of the picture being painted. Kept copies count too, so that it does not depend on the pictures before it. */
  private readonly tints = new Set<string>();
  private tintedPixels = 0;

  private constructor(
    private readonly drawing: Drawing,
    private readonly files: readonly ImageBitmap[],
  ) {
    this.named = new Map(drawing.images.map((image) => [image.name, image]));
  }

  static async decode(drawing: Drawing): Promise<Images> {
    const files = drawing.files.map(async (base64, index) => {
      const subject = `The image ${quote(drawing.images.find(({ file }) => file === index)?.name ?? '')}`;
      const bytes = withoutExif(bytesOfBase64(base64, subject)) as Uint8Array<ArrayBuffer>;
      return createImageBitmap(new Blob([bytes])).catch(() => {
        throw new InputError(`${subject} is damaged, and cannot be decoded.`);
      });
    });
    return new Images(drawing, await Promise.all(files));
  }

  /** Undefined for a name that the replay does not have. */
  boxOf(name: string): ImageBox | undefined {
    const image = this.named.get(name) ?? (/^\$[0-7]$/.test(name) ? { name } : undefined);
    if (!image) return undefined;
    const side = this.named.has(name) ? PLACEHOLDER_SIDE : AVATAR_SIDE;
    const size = this.partOf(image) ?? this.files[image.file ?? -1] ?? { width: side, height: side };
    const { untrimmed: whole = { x: 0, y: 0, width: size.width, height: size.height }, scale = 1 } = image;
    return {
      width: whole.width / scale,
      height: whole.height / scale,
      area: {
        x: whole.x / scale,
        y: whole.y / scale,
        width: size.width / scale,
        height: size.height / scale,
      },
    };
  }

  startPicture(): void {
    this.tints.clear();
    this.tintedPixels = 0;
  }

  /**
   * For drawing at `scale` pixels to one of the image's own box. Shrinking by more than half would skip pixels, and a
   * canvas that is told to do better is several times slower, so it is given a smaller copy.
   */
  pixelsFor(name: string, tint: string, scale: number): Pixels {
    const image = this.named.get(name);
    const file = this.files[image?.file ?? -1];
    // A faint placeholder would hide nearly all that it masks.
    if (tint === AS_MASK && !file) return this.copy('solid', () => paintPlaceholder('#ffffff'));
    const { width, height } = file ? (this.partOf(image!) ?? file) : this.pixelsOf(name);
    const wanted = Math.max(1, scale * (this.boxOf(name)?.area.width ?? 0));
    let level = 0;
    while (Math.ceil(width / 2 ** level) > 2.01 * wanted) level++;
    if (tint === WHITE) return this.shrunk(name, level);
    const key = (): string => `${tint} ${level} ${name}`;
    const cost = (): number => (width * height) / 4 ** level;
    const room = Math.max(LEAST_PIXELS, TINTED_PIXELS - this.tintedPixels);
    while (!this.tints.has(key()) && cost() > room) level++;
    if (!this.tints.has(key())) this.tintedPixels += cost();
    this.tints.add(key());
    return this.copy(key(), () => tinted(this.shrunk(name, level), tint));
  }

  /** Halved `level` times. */
  private shrunk(name: string, level: number): Pixels {
    if (level === 0) return this.pixelsOf(name);
    return this.copy(`${level} ${name}`, () => halved(this.shrunk(name, level - 1)));
  }

  private pixelsOf(name: string): Pixels {
    const image = this.named.get(name);
    const file = this.files[image?.file ?? -1];
    if (!image) return this.copy(name, () => paintAvatar(this.drawing.colors[Number(name[1])] ?? '#808080'));
    if (!file) return this.copy('placeholder', paintPlaceholder);
    return image.part ? this.copy(`part ${name}`, () => cut(file, this.partOf(image)!, image.rotated)) : file;
  }

  /** No larger than its file, whatever it claims. */
  private partOf({ part, file: index, rotated }: NamedImage): Area | undefined {
    const file = this.files[index ?? -1];
    if (!part || !file) return part;
    const [width, height] = rotated ? [file.height, file.width] : [file.width, file.height];
    return { ...part, width: clamp(part.width, 0, width), height: clamp(part.height, 0, height) };
  }

  private copy(key: string, make: () => Pixels): Pixels {
    const costOf = ({ width, height }: Pixels): number => Math.max(LEAST_PIXELS, width * height);
    const pixels = this.copies.get(key) ?? make();
    if (!this.copies.delete(key)) this.keptPixels += costOf(pixels);
    for (const [oldKey, old] of this.keptPixels > KEPT_PIXELS ? this.copies : []) {
      this.copies.delete(oldKey);
      if ((this.keptPixels -= costOf(old)) <= KEPT_PIXELS) break;
    }
    this.copies.set(key, pixels);
    return pixels;
  }
}
