import { toBase64 } from '@exodus/bytes/base64.js';
import { ImageBudget, type ImageSize } from '../../../formats/drawn/image-file.ts';
import type { ReadLinked } from '../../../formats/drawn/linked-images.ts';
import { DRAWN_LIMITS } from '../../../formats/limits.ts';
import type { NamedImage } from '../../../formats/drawn/model.ts';
import { ReplayError } from '../../../formats/errors.ts';
import { quote } from '../../../formats/text.ts';
import type { RecordedView, ViewJob } from './sdk/recorded-view.ts';

/** The files that an importer may read. A name only picks from `paths`, so it cannot lead anywhere else. */
export interface Assets {
  /** From the folder of assets, with `/` between their parts. */
  readonly paths: ReadonlySet<string>;
  read(path: string): Uint8Array;
  /** The text of a CodinGame game's `config.js`, and of a `view.json`. */
  readonly script?: string;
  readonly settings?: string;
  /** The name of the game's own folder. */
  readonly title?: string;
  /** Runs the game's view modules. It is there only if the user has allowed that. */
  recordView?(job: ViewJob): Promise<RecordedView>;
}

/** JSON lines name files from the folder itself, and a CodinGame replay from its game's `assets/`. */
export type AssetsFolder = (layout: 'plain' | 'codingame') => Assets;

export interface ImportOptions {
  assets?: AssetsFolder;
  /** In place of the title that a CodinGame game's assets give. The game's id follows from it. */
  gameTitle?: string;
  readLinked?: ReadLinked;
  onWarning?: (warning: string) => void;
}

export interface StoredFile extends ImageSize {
  file: number;
}

/** The images that a replay takes in. Each file is stored once, however many images are cut from it. */
export class ImageList {
  readonly files: string[] = [];
  readonly images = new Map<string, NamedImage>();
  private readonly stored = new Map<string, StoredFile>();
  private readonly budget = new ImageBudget();

  store(path: string, read: () => Uint8Array): StoredFile {
    let stored = this.stored.get(path);
    if (!stored) {
      const bytes = read();
      const size = this.budget.add(bytes, quote(path));
      stored = { ...size, file: this.files.push(toBase64(bytes)) - 1 };
      this.stored.set(path, stored);
    }
    return stored;
  }

  add(image: NamedImage): void {
    if (this.images.set(image.name, image).size > DRAWN_LIMITS.images)
      throw new ReplayError('too-large', `it uses more than the limit of ${DRAWN_LIMITS.images} images.`);
  }
}

/** Such as `"a.png", "b.png" and 7 more`. */
export function someOf(names: Iterable<string>, most = 4): string {
  const all = [...names];
  const shown = all.slice(0, most).map((name) => quote(name, 40));
  return shown.join(', ') + (all.length > most ? ` and ${all.length - most} more` : '');
}
