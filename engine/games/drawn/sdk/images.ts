import { type FontFile, readAtlas, readBitmapFont } from '../../../../formats/codingame/assets.ts';
import { decodeText } from '../../../../formats/decode-text.ts';
import { imageSize } from '../../../../formats/drawn/image-file.ts';
import { DRAWN_LIMITS } from '../../../../formats/limits.ts';
import type { BitmapFont, NamedImage } from '../../../../formats/drawn/model.ts';
import { InputError, ReplayError } from '../../../../formats/errors.ts';
import { firstJsonObject } from '../../../../formats/json.ts';
import { type Assets, ImageList, type StoredFile } from '../image-list.ts';
import type { RecordedImage } from './recorded-view.ts';

/** A few characters can name thousands of images, each of which is then stored. */
const MOST_RANGE_NAMES = 2_000_000;

/** An image that is a part of the file at `path`. */
interface Cut {
  path: string;
  image: NamedImage;
}

/** Resolves `.` and `..`. A path that leads out of the folder keeps its `..`, and so names no asset. */
function normalized(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

function beside(file: string, path: string): string {
  return file.slice(0, file.lastIndexOf('/') + 1) + path;
}

/** Finds the images and fonts that a replay names, and takes in only those. */
export class SdkImages {
  readonly list = new ImageList();
  readonly fonts = new Map<string, BitmapFont>();
  readonly missing = new Set<string>();
  private readonly cuts = new Map<string, Cut>();
  private readonly fontFiles = new Map<string, { path: string; font: FontFile }>();
  private readonly files = new Map<string, StoredFile | undefined>();
  /** Of all sheets, also those that were cut again under the same name. */
  private cells = 0;
  private rangeNames = 0;

  constructor(private readonly assets: Assets | undefined) {
    for (const path of assets?.paths ?? []) {
      try {
        if (/\.json$/i.test(path)) this.readAtlas(path);
        if (/\.(fnt|xml)$/i.test(path)) this.readFont(path);
      } catch (error) {
        // The folder may hold anything. What a replay lacks because of it is listed as missing.
        if (!(error instanceof InputError)) throw error;
      }
    }
  }

  /** Takes the tokens of an `L` command. */
  cutSheet([name = '', path = '', ...figures]: readonly string[]): void {
    const [w = 0, h = 0, row = 0, column = 0, count = 1, perRow = 0] = figures.map(
      (text) => Number(text) || 0,
    );
    if ((this.cells += Math.max(0, count)) > 10 * DRAWN_LIMITS.images)
      throw new ReplayError(
        'too-large',
        `its sheets have more than the limit of ${10 * DRAWN_LIMITS.images} cells.`,
      );
    const whole = w && h ? undefined : this.fileAt(path);
    const [width, height] = [w || whole?.width, h || whole?.height];
    for (let cell = 0; cell < count; cell++) {
      const image: NamedImage = { name: count === 1 ? name : name + cell };
      const [across, down] = perRow ? [cell % perRow, Math.floor(cell / perRow)] : [cell, 0];
      if (width && height)
        image.part = { x: (column + across) * width, y: (row + down) * height, width, height };
      this.cuts.set(image.name, { path, image });
    }
  }

  /** `walk|08|10` stands for walk08, walk09 and walk10. */
  namesInRange(range: string): string[] {
    const [prefix = '', first = '', last = ''] = range.split('|');
    const length = Math.max(0, Number(last) - Number(first) + 1) || 0;
    if (length > DRAWN_LIMITS.list || (this.rangeNames += length) > MOST_RANGE_NAMES)
      throw new ReplayError(
        'too-large',
        `its ranges name more than the limit of ${DRAWN_LIMITS.list} images each, or ${MOST_RANGE_NAMES} in all.`,
      );
    if (range.length > DRAWN_LIMITS.name) return [];
    return Array.from(
      { length },
      (_, step) => prefix + String(Number(first) + step).padStart(first.length, '0'),
    );
  }

  /** Tells whether there is such an image. Without assets, every name has a placeholder. */
  use(name: string): boolean {
    if (/^\$\d$/.test(name) || this.list.images.has(name)) return true;
    if (name === '' || name.length > DRAWN_LIMITS.name) return false;
    const { path, image } = this.cuts.get(name) ?? { path: name, image: { name } };
    const file = this.fileAt(path)?.file;
    if (file === undefined) this.missing.add(path);
    if (file === undefined && this.assets) return false;
    this.list.add({ ...image, file });
    return true;
  }

  useFont(name: string): void {
    const found = this.fontFiles.get(name);
    if (!found) this.missing.add(name);
    if (!found || this.fonts.has(name)) return;
    const glyphs = found.font.glyphs.map(({ page, part, ...glyph }) => {
      const image = `font ${this.fonts.size} ${glyph.code}`;
      this.cuts.set(image, { path: beside(found.path, page), image: { name: image, part } });
      this.use(image);
      return { ...glyph, image };
    });
    this.fonts.set(name, { ...found.font, glyphs });
  }

  addRecorded({ path, bytes, image }: RecordedImage): void {
    const stored = bytes ? this.list.store(path, () => bytes) : this.fileAt(path);
    this.list.add({ ...image, file: stored?.file });
  }

  private fileAt(given: string): StoredFile | undefined {
    const path = normalized(given);
    if (!this.assets?.paths.has(path)) return undefined;
    if (!this.files.has(path)) {
      const bytes = this.assets.read(path);
      this.files.set(path, imageSize(bytes) && this.list.store(path, () => bytes));
    }
    return this.files.get(path);
  }

  private readAtlas(file: string): void {
    const atlas = readAtlas(firstJsonObject(decodeText(this.assets!.read(file)), file));
    if (!atlas) return;
    const path = this.assets!.paths.has(normalized(atlas.path)) ? atlas.path : beside(file, atlas.path);
    for (const image of atlas.images) this.cuts.set(image.name, { path, image });
  }

  private readFont(path: string): void {
    const font = readBitmapFont(decodeText(this.assets!.read(path)));
    if (font) this.fontFiles.set(font.name, { path, font });
  }
}
