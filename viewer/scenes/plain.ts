import type { Container } from 'pixi.js';
import type { Board, Unit } from '../../formats/replay/model.ts';
import { easeOut } from '../render/effects.ts';
import type { Paint, Point, Scene, SceneKit } from '../render/scene.ts';
import { THEME_COLORS } from '../render/theme.ts';

export function paintDisc(context: CanvasRenderingContext2D, color: string): void {
  context.fillStyle = color;
  context.beginPath();
  context.arc(0, 0, 0.42, 0, 2 * Math.PI);
  context.fill();
}

/** A continuous floor has about this many lines along its longer side. */
const GUIDES = 16;
/** Units on a continuous board leave a trail of this many turns, unless there is a crowd of them. */
const TRAIL_TURNS = 10;
const MOST_TRAILS = 64;

function paintFloor(context: CanvasRenderingContext2D, { bounds, theme, recording }: SceneKit): void {
  const { x, y, width, height } = bounds;
  const step = recording.isContinuous ? Math.max(width, height) / GUIDES : 1;
  const gap = step * (recording.isContinuous ? 0.012 : 0.03);
  context.fillStyle = THEME_COLORS[theme].line;
  context.fillRect(x, y, width, height);
  context.fillStyle = THEME_COLORS[theme].surface;
  for (let top = 0; top < height; top += step) {
    for (let left = 0; left < width; left += step) {
      const [across, down] = [Math.min(step, width - left), Math.min(step, height - top)];
      context.fillRect(x + left + gap, y + top + gap, across - 2 * gap, down - 2 * gap);
    }
  }
}

function colorOf({ colors, theme }: SceneKit, { player }: Unit): string {
  return player === null ? THEME_COLORS[theme].muted : colors[player]!;
}

/** It shows its HP. Without any, it shows its id where no cell tells it from the others. */
function addDisc(kit: SceneKit, unit: Unit): Container {
  const { unitSize, recording } = kit;
  const color = colorOf(kit, unit);
  const figure = kit.figure(unit);
  const paint: Paint = (context) => {
    context.scale(unitSize, unitSize);
    paintDisc(context, color);
  };
  figure.addChild(kit.sprite(`disc ${color}`, paint, unitSize));
  const label = unit.hp ?? (recording.isContinuous ? unit.id : undefined);
  const ink = unit.player === null ? THEME_COLORS[kit.theme].surface : THEME_COLORS.dark.background;
  if (label !== undefined)
    figure.addChild(kit.number(Math.ceil(label), { size: 0.3 * unitSize, color: ink })).label = 'hp';
  return figure;
}

function addTrail(kit: SceneKit, unit: Unit, past: readonly Board[], figure: Point): void {
  const places = past.flatMap(({ units }) => units.find(({ id }) => id === unit.id) ?? []);
  const trail = kit.layers.ground.addChild(new kit.pixi.Graphics());
  const style = { color: colorOf(kit, unit), width: 0.12 * kit.unitSize, cap: 'round' } as const;
  kit.during([0, kit.recording.game.phases.length], () => {
    trail.clear();
    [...places.slice(1), figure].forEach((to, index) => {
      const alpha = (0.6 * (index + 1)) / places.length;
      trail
        .moveTo(places[index]!.x, places[index]!.y)
        .lineTo(to.x, to.y)
        .stroke({ ...style, alpha });
    });
  });
}

/** For a game without a scene: discs, which slide to where the turn leaves them. */
export const plainScene: Scene = {
  turnSeconds: 0.5,
  drawTurn(kit) {
    const { board, recording, position } = kit;
    kit.layers.floor.addChild(kit.sprite('floor', (context) => paintFloor(context, kit), kit.bounds));

    const turn = [0, recording.game.phases.length] as const;
    const after = kit.events.length > 0 ? recording.boardAt(position + 1) : board;
    const hasTrails = recording.isContinuous && board.units.length <= MOST_TRAILS;
    const length = hasTrails ? Math.min(TRAIL_TURNS, position - recording.start) + 1 : 0;
    const past = Array.from({ length }, (_, index) => recording.boardAt(position - length + 1 + index));
    const arrivals = new Map(after.units.map((unit) => [unit.id, unit]));
    for (const unit of board.units) {
      const figure = addDisc(kit, unit);
      const next = arrivals.get(unit.id);
      arrivals.delete(unit.id);
      kit.during(turn, (progress) => {
        const share = recording.isContinuous ? progress : easeOut(progress);
        if (next) figure.position.set(unit.x + (next.x - unit.x) * share, unit.y + (next.y - unit.y) * share);
        else figure.alpha = 1 - progress;
      });
      if (hasTrails) addTrail(kit, unit, past, figure);
    }
    for (const unit of arrivals.values()) {
      const figure = addDisc(kit, unit);
      kit.during(turn, (progress) => (figure.alpha = progress));
    }
  },
};
