import type { Recording } from '../../engine/game/game.ts';
import type { FullScene } from '../scenes/registry.ts';
import type { Layout, View } from './layout.ts';
import type { Box, Point } from './scene.ts';
import type { Theme } from './theme.ts';

/** All that a picture depends on. */
export interface Picture {
  recording: Recording;
  /** From `loadScene`. */
  scene: FullScene;
  position: number;
  theme: Theme;
  /** Leaves out what is still fading from the turn before. */
  isFresh?: boolean;
  /** In pixels. The canvas is given this size. */
  width: number;
  height: number;
  /** The cells to fill the canvas with, in place of the whole board. */
  camera?: View;
}

/** Where a picture went on its canvas, for what is drawn over it. */
export interface Projection {
  picture: Picture;
  layout: Layout;
  /** How far each copy of the board lies from the board itself. There is one, unless the camera looks across an edge. */
  tiles: Point[];
  /** With several copies, the pixels that show them: no more than one board's worth, so that nothing is seen twice. */
  window?: Box;
  /** In cells, if the scene gave the unit a figure. */
  placeOf(unit: number): Point | undefined;
  /** In cells: where the units show their HP. */
  hpAreas(): Box[];
}

export interface Font {
  family: string;
  /** The smallest that can be read, in the canvas's pixels. */
  leastSize: number;
}

/** What shapes are painted with. */
export interface Surface extends Projection {
  context: CanvasRenderingContext2D;
  font: Font;
  bounds: Box;
  /** A unit's width in pixels. */
  unit: number;
  /** The pixels that labels have taken. */
  taken: Box[];
  /** In pixels. */
  hpBoxes(): Box[];
}
