/** How a film opens and closes. */

import type { SKRSContext2D } from '@napi-rs/canvas';
import { playerName } from '../../../../engine/replay/narrate.ts';
import { endCard } from '../../../player/standings.ts';
import { inkOn, THEME_COLORS } from '../../../render/theme.ts';
import { wrap, paintText } from './lettering.ts';
import { drawAvatar, inkOf, type Setting } from './scoreboard.ts';
import { LEAST_HEIGHT } from './text-bar.ts';

const EDGE = 24;
const PLAYER_HEIGHT = 190;

/** Fills the frame: the game, the title and who plays. */
export function drawTitleCard(context: SKRSContext2D, setting: Setting): void {
  const { recording, scene, theme, layout } = setting;
  const { title = 'Highlights', players } = recording.header;
  const { text, muted } = THEME_COLORS[theme];
  const width = layout.width / layout.scale;
  const size = title.length > 60 ? 30 : 52;
  const lines = wrap(context, title, size, width - 2 * EDGE);
  const columns = Math.min(players.length, layout.isUpright ? 2 : 4);
  const top = 40 + lines.length * size * 1.2 + 40;
  const height = top + Math.ceil(players.length / columns) * PLAYER_HEIGHT;
  const scale = Math.min(layout.scale, layout.height / (height + 2 * EDGE));
  context.save();
  context.translate(layout.width / 2, (layout.height - height * scale) / 2);
  context.scale(scale, scale);
  const centred = { align: 'center', width: width - 2 * EDGE } as const;
  paintText(context, recording.game.title.toUpperCase(), 0, 12, { ...centred, size: 20, color: muted });
  lines.forEach((line, index) =>
    paintText(context, line, 0, 40 + (index + 0.5) * size * 1.2, { ...centred, size, color: text }),
  );
  const column = Math.min(300, (width - EDGE) / columns);
  players.forEach((_, player) => {
    const [x, y] = [
      ((player % columns) - (columns - 1) / 2) * column,
      top + Math.floor(player / columns) * PLAYER_HEIGHT,
    ];
    drawAvatar(context, scene, player, [x, y + 60, 120]);
    const style = { size: 30, color: inkOf(setting, player), align: 'center', width: column - 12 } as const;
    paintText(context, playerName(recording, player), x, y + 150, style);
  });
  if (players.length === 2)
    paintText(context, 'vs', 0, top + 60, { align: 'center', size: 28, color: muted });
  context.restore();
}

/** Takes the place of the text under the board, so that the final board stays in sight. */
export function drawResult(context: SKRSContext2D, { recording, scene, theme, layout }: Setting): void {
  const { headline, reason } = endCard(recording);
  const winner = recording.result?.winner ?? null;
  const background = winner === null ? THEME_COLORS[theme].line : scene.colors[winner]!;
  const { width, height, bottom } = layout;
  context.fillStyle = background;
  context.fillRect(0, height - bottom, width, bottom);
  const scale = Math.min(1.6 * layout.scale, bottom / LEAST_HEIGHT);
  const style = { color: inkOn(background), align: 'center', width: width - EDGE * layout.scale } as const;
  paintText(context, headline, width / 2, height - bottom / 2 - 9 * scale, { ...style, size: 26 * scale });
  paintText(context, reason, width / 2, height - bottom / 2 + 15 * scale, { ...style, size: 14 * scale });
}
