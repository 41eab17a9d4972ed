// What the importer and the recorder of a game's own view modules tell each other.

import type { DrawnEvent, Entity, NamedImage, Toggle } from '../../../../formats/drawn/model.ts';
import type { Kind } from '../../../../formats/drawn/properties.ts';

export const STAGE = { width: 1920, height: 1080 };

export interface ViewJob {
  names: readonly string[];
  /** By player, for a game that names none. */
  colors: readonly string[];
  /** By the names of modules, as is each key frame's `data`. */
  global: Record<string, unknown>;
  frames: { data: Record<string, unknown>; ms: number }[];
  /** What the SDK's entity module draws. */
  stock: { kinds: Kind[]; start: Entity[]; turns: (readonly DrawnEvent[])[]; scale: number };
}

export interface RecordedImage {
  /** Among the assets, unless the view painted it and `bytes` has it. */
  path: string;
  bytes?: Uint8Array;
  image: NamedImage;
}

export interface RecordedView {
  /** Of its entities, whose ids follow those of the stock ones. */
  kinds: Kind[];
  /** By key frame. */
  frames: DrawnEvent[][];
  colors?: string[];
  images: RecordedImage[];
  toggles: Toggle[];
  /** The kinds of things that a drawn replay cannot show. */
  omitted: string[];
}
