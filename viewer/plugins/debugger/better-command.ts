import type { Decision } from '../../../engine/analysis/findings.ts';
import type { Shape } from '../../../formats/drawing-lines.ts';
import type { DebuggerState } from './state.ts';

export const BETTER_COLOR = '#3ddc84';

/** The command's name stands this many units above or below the unit, clear of its arrow. */
const LABEL_GAP = 0.75;

/** The better command in board coordinates, for the overlay and for a note. */
export function drawingsOf({ game, analysis, host }: DebuggerState, decision: Decision): Shape[] {
  const color = BETTER_COLOR;
  if (decision.drawings) return decision.drawings.map((shape) => ({ color, ...shape }));
  const now = analysis.turn(decision.turn);
  const unit = now.unit(decision.unit);
  if (!unit) return [];
  const at = { x: unit.x, y: unit.y };
  const { path = [], radius = 0 } = game.explainer?.intent?.(decision.better, unit, now.board) ?? {};
  const offsets = Array.from(
    { length: 2 * Math.floor(radius) + 1 },
    (_, index) => index - Math.floor(radius),
  );
  const cells = offsets.flatMap((dx) =>
    offsets.map((dy): Shape => ({ kind: 'cell', at: { x: at.x + dx, y: at.y + dy }, color })),
  );
  const arrows = path.map((to, index): Shape => ({ kind: 'arrow', at: path[index - 1] ?? at, to, color }));
  const isBelow = (path[0]?.y ?? at.y) < at.y;
  const y = at.y + (isBelow ? 1 : -1) * (LABEL_GAP * host.scene.unitSize + radius);
  return [
    ...(arrows.length > 0 ? arrows : cells),
    { kind: 'label', at: { x: at.x, y }, text: decision.better, color },
  ];
}
