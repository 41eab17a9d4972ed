import type { Recording } from '../../../../engine/game/game.ts';
import type { Size } from '../../../render/layout.ts';
import type { Theme } from '../../../render/theme.ts';
import { LEAST_HEIGHT, type Text, TextBar } from './text-bar.ts';

export interface Look {
  width: number;
  height?: number;
  /** Bounds the height that follows from the width. */
  maxHeight: number;
  theme?: Theme;
  scoreboard: boolean;
  /** Video codecs need even sizes. */
  even?: boolean;
  /** A still has no second page, so its text takes more room, and shrinks, to fit on one. */
  isStill?: boolean;
}

/** In pixels: the scoreboard, the board under it, and the text under that. */
export interface FrameLayout extends Size {
  /** Pixels to a unit of the design. */
  scale: number;
  /** For a phone held upright: larger type, and each player on a row. */
  isUpright: boolean;
  top: number;
  bottom: number;
  viewport: Size;
  textBar: TextBar;
}

/** All is designed for a frame of this size, or a wider one, and then scaled. */
const DESIGN = { width: 720, height: 640 };
const UPRIGHT_DESIGN = { width: 460, height: 640 };
const UPRIGHT_FROM = 1.4;
/** Of a row of the scoreboard, in units of the design. */
export const ROW = 76;
/** The most of a frame's height that text takes. */
const TEXT_SHARE = { moving: 0.26, still: 0.5 };
/** In an upright frame, the board's room is at most this many times as high as wide. */
const TALLEST_BOARD = 1.15;

/** `texts` is all that the frames will say, so that the board never has to move. */
export function frameLayout(
  { header }: Recording,
  area: Size,
  texts: readonly Text[][],
  look: Look,
): FrameLayout {
  const fitted = (side: number): number => (look.even ? side + (side % 2) : side);
  const width = fitted(look.width);
  const players = header.players.length;
  const isUpright = (look.height ?? 0) >= UPRIGHT_FROM * width && players <= 4;
  const design = isUpright ? UPRIGHT_DESIGN : DESIGN;
  const scale = Math.min(width / design.width, (look.height ?? Infinity) / design.height);
  const boardHeight = Math.round((width * area.height) / area.width);
  const top = look.scoreboard ? Math.round((isUpright ? players : Math.ceil(players / 2)) * ROW * scale) : 0;

  const usual = look.height ?? (look.isStill ? look.maxHeight : DESIGN.width * 1.25 * scale);
  const room = usual * TEXT_SHARE[look.isStill ? 'still' : 'moving'];
  const bars = (look.isStill ? [1, 0.85, 0.7, 0.55] : [1]).map(
    (share) => new TextBar(width, room, scale * share),
  );
  const textBar = bars.find((bar) => texts.every((text) => bar.pagesOf(text).length === 1)) ?? bars.at(-1)!;
  const needed = texts.map((text) => Math.max(...textBar.pagesOf(text).map((page) => page.height)));
  const spare = isUpright ? look.height! - top - TALLEST_BOARD * width : 0;
  const bottom = look.scoreboard ? Math.round(Math.max(LEAST_HEIGHT * scale, spare, ...needed)) : 0;

  const height = fitted(look.height ?? Math.min(top + boardHeight + bottom, look.maxHeight));
  const viewport = { width, height: Math.max(1, height - top - bottom) };
  return { width, height, scale, isUpright, top, bottom, viewport, textBar };
}
