import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Recording } from '../../../../engine/game/game.ts';
import { playerName } from '../../../../engine/replay/narrate.ts';
import { statLabel } from '../../../../engine/replay/summary.ts';
import { shortened } from '../../../../formats/text.ts';
import type { FullScene } from '../../../scenes/registry.ts';
import { isHiddenPlayer, statsAt } from '../../../player/standings.ts';
import { mix, type Theme, THEME_COLORS } from '../../../render/theme.ts';
import { type FrameLayout, ROW } from './frame-layout.ts';
import { paintText } from './lettering.ts';

const EDGE = 16;
const AVATAR = 52;
/** The room for the turn, and for each figure of a lone player. */
const CLOCK = 84;
const UPRIGHT_CLOCK = 62;

export interface Setting {
  recording: Recording;
  scene: FullScene;
  theme: Theme;
  layout: FrameLayout;
}

type Figures = Record<string, number>;

export function drawAvatar(
  context: SKRSContext2D,
  scene: FullScene,
  player: number,
  [x, y, size]: [number, number, number],
): void {
  context.save();
  context.transform(size, 0, 0, size, x, y);
  scene.paintAvatar(context as unknown as CanvasRenderingContext2D, player, scene.colors[player]!);
  context.restore();
}

/** A player's colour, dark enough to read on the light theme. */
export function inkOf({ scene, theme }: Setting, player: number): string {
  return mix(scene.colors[player]!, THEME_COLORS[theme].text, theme === 'light' ? 0.35 : 0.1);
}

/** The names and figures above the board. Its colours are flat, because gradients band in a GIF. */
export class Scoreboard {
  private readonly colors: (typeof THEME_COLORS)[Theme];
  private readonly width: number;
  private readonly top: number;
  private readonly clock: number;

  constructor(private readonly setting: Setting) {
    const { width, top, scale, isUpright } = setting.layout;
    this.colors = THEME_COLORS[setting.theme];
    this.width = width / scale;
    this.top = top / scale;
    this.clock = isUpright ? UPRIGHT_CLOCK : CLOCK;
  }

  draw(context: SKRSContext2D, cue: { position: number; turn: number }): void {
    const { recording, layout } = this.setting;
    const figures = statsAt(recording, cue.position, recording.boardAt(cue.position));
    context.save();
    context.scale(layout.scale, layout.scale);
    if (figures.length === 1) this.drawLonePlayer(context, playerName(recording, 0, cue.turn), figures[0]!);
    else
      figures.forEach((own, player) =>
        this.drawPlayer(context, player, playerName(recording, player, cue.turn), own),
      );
    this.drawShares(context, figures);
    const isAside = figures.length === 1 || layout.isUpright;
    if (layout.isUpright) context.translate(0, (this.top - ROW) / 2);
    this.drawFigure(context, 'Turn', cue.turn, isAside ? this.width - this.clock / 2 - 4 : this.width / 2);
    context.restore();
  }

  private drawFigure(context: SKRSContext2D, label: string, value: number, x: number): void {
    const { text, muted } = this.colors;
    paintText(context, label.toUpperCase(), x, 21, {
      size: 12,
      color: muted,
      align: 'center',
      width: this.clock,
    });
    paintText(context, String(shortened(value)), x, 46, {
      size: 28,
      color: text,
      align: 'center',
      width: this.clock - 8,
    });
  }

  private drawLonePlayer(context: SKRSContext2D, name: string, figures: Figures): void {
    const shown = Object.entries(figures).slice(0, this.setting.layout.isUpright ? 2 : 4);
    const left = this.width - 4 - (shown.length + 1) * this.clock;
    const x = EDGE + AVATAR + 12;
    drawAvatar(context, this.setting.scene, 0, [EDGE + AVATAR / 2, 36, AVATAR]);
    paintText(context, name, x, 36, { size: 26, color: inkOf(this.setting, 0), width: left - x });
    shown.forEach(([key, value], index) =>
      this.drawFigure(context, statLabel(key), value, left + (index + 0.5) * this.clock),
    );
  }

  /** Two players share a row, mirrored, unless the frame is upright. The first figure is large, and next to the turn. */
  private drawPlayer(context: SKRSContext2D, player: number, name: string, figures: Figures): void {
    const perRow = this.setting.layout.isUpright ? 1 : 2;
    const isLeft = player % perRow === 0;
    const [outer, inner] = isLeft ? (['left', 'right'] as const) : (['right', 'left'] as const);
    const at = (x: number): number => (isLeft ? x : this.width - x);
    const y = Math.floor(player / perRow) * ROW;
    const [start, end] = [EDGE + AVATAR + 12, (this.width - CLOCK) / perRow - 6];
    const [main, ...others] = Object.entries(figures).map(([key, value]) => ({
      label: statLabel(key),
      value: shortened(value),
    }));
    const { text, muted } = this.colors;
    const color = inkOf(this.setting, player);
    drawAvatar(context, this.setting.scene, player, [at(EDGE + AVATAR / 2), y + 36, AVATAR]);
    if (main) {
      const style = { align: inner, width: 70 };
      paintText(context, main.label.toUpperCase(), at(end), y + 17, { ...style, size: 12, color: muted });
      paintText(context, String(main.value), at(end), y + 45, { ...style, size: 38, color });
    }
    const style = { align: outer, width: end - 76 - start };
    const isPartial = isHiddenPlayer(this.setting.recording, player);
    const words = others.map(({ label, value }) => `${label} ${value}`);
    const rest = [...words, ...(isPartial ? ['as far as seen'] : [])].join('  ·  ');
    paintText(context, name, at(start), y + (rest ? 26 : 36), { ...style, size: 24, color: text });
    paintText(context, rest, at(start), y + 51, { ...style, size: 16, color: muted });
  }

  /** A line under the scoreboard, shared out by the first figure. */
  private drawShares(context: SKRSContext2D, figures: Figures[]): void {
    const values = figures.map((own) => Math.max(0, Object.values(own)[0] ?? 0));
    const total = values.reduce((sum, value) => sum + value);
    let x = 0;
    values.forEach((value, player) => {
      const length = this.width * (total > 0 ? value / total : 1 / values.length);
      context.fillStyle = this.setting.scene.colors[player]!;
      context.fillRect(x, this.top - 4, length, 4);
      x += length;
    });
  }
}
