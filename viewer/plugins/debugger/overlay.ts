/** The shapes that the debugger lays over the board. */

import { type Decision, isFromLog } from '../../../engine/analysis/findings.ts';
import type { Intent } from '../../../engine/game/game.ts';
import { clamp } from '../../../engine/replay/position.ts';
import type { Point, Shape } from '../../../formats/replay/model.ts';
import { botDrawings } from '../../render/bot-drawings.ts';
import { boundsOf } from '../../render/layout.ts';
import type { BoardShape } from '../../render/shapes.ts';
import { mix } from '../../render/theme.ts';
import { decisionsInView, listedEntries } from './review-list.ts';
import type { DebuggerState } from './state.ts';

const BETTER_COLOR = '#3ddc84';
const WARNING_COLOR = '#ffd75e';
/** The command's name stands this many units above or below the unit, clear of its arrow, and between the HP of two rows. */
const LABEL_GAP = 0.5;

function arrowsAlong({ x, y }: Point, path: readonly Point[]): Shape[] {
  return path.map((to, index) => ({ kind: 'arrow', at: path[index - 1] ?? { x, y }, to }));
}

/** It keeps to one side and stops short, so that two units that attack each other can be told apart. */
function attackArrow(from: Point, to: Point, unitSize: number): Shape {
  const length = Math.hypot(to.x - from.x, to.y - from.y) / unitSize || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const aside = ({ x, y }: Point, back: number): Point => ({
    x: x - 0.16 * dy - back * dx,
    y: y + 0.16 * dx - back * dy,
  });
  return { kind: 'arrow', at: aside(from, 0), to: aside(to, 0.25) };
}

/** What a command sets out to do. */
export function intentShapes(
  unit: Point,
  { kind, path = [], radius = 0 }: Intent,
  unitSize: number,
): BoardShape[] {
  const at = { x: unit.x, y: unit.y };
  if (kind === 'guard') return [{ kind: 'ring', at, radius: 0.47, weight: 0.6 }];
  if (kind === 'blast') return [{ kind: 'frame', at, side: (2 * radius) / unitSize + 0.8 }];
  if (kind === 'attack') return [{ ...attackArrow(at, path.at(-1) ?? at, unitSize), weight: 0.6 }];
  return arrowsAlong(at, path.length > 0 ? path : [at]).map((arrow) => ({ ...arrow, weight: 0.7 }));
}

/** The better command, for the board and for a note. */
export function betterCommandShapes({ game, analysis, host }: DebuggerState, decision: Decision): Shape[] {
  const green = (shape: Shape): Shape => ({ color: BETTER_COLOR, ...shape });
  if (decision.drawings) return decision.drawings.map(green);
  const now = analysis.turn(decision.turn);
  const unit = now.unit(decision.unit);
  if (!unit) return [];
  const { path = [], radius = 0 } = game.explainer?.intent?.(decision.better, unit, now.board) ?? {};
  const offsets = Array.from(
    { length: 2 * Math.floor(radius) + 1 },
    (_, index) => index - Math.floor(radius),
  );
  const cells = offsets.flatMap((dx) =>
    offsets.map((dy): Shape => ({ kind: 'cell', at: { x: unit.x + dx, y: unit.y + dy } })),
  );
  const isBelow = (path[0]?.y ?? unit.y) < unit.y;
  const wanted = unit.y + (isBelow ? 1 : -1) * (LABEL_GAP * host.scene.unitSize + radius);
  const { y: top, height } = boundsOf(now.board, host.recording.isContinuous);
  const y = game.wraps ? wanted : clamp(wanted, top, top + height);
  const label: Shape = { kind: 'label', at: { x: unit.x, y }, text: decision.better };
  return [...(path.length > 0 ? arrowsAlong(unit, path) : cells), label].map(green);
}

function sight({ game, now, host }: DebuggerState): BoardShape[] {
  const unit = now.unit(host.selected);
  const cells = unit && game.sight?.(unit, now.board, host.recording.header.rules);
  return cells ? [{ kind: 'sight', cells }] : [];
}

/** Those that have resolved fade. */
function commands(state: DebuggerState): BoardShape[] {
  const { now, phasesDone, host } = state;
  return [...now.orders.values()].flatMap(({ unit, player }) => {
    const intent = now.intent(unit);
    if (!intent || (intent.kind === 'guard' && intent.phase < phasesDone)) return [];
    const isSelected = unit === host.selected;
    const look = {
      color: isSelected || intent.kind === 'attack' ? '#ffffff' : mix(state.colorOf(player), '#ffffff', 0.35),
      opacity: intent.phase < phasesDone && !isSelected ? 0.5 : 1,
      ...(isSelected && { weight: 0.9 }),
      // A unit that moves comes to stand on its own arrow.
      sparesHp: intent.kind === 'move' && intent.phase <= phasesDone,
    };
    return intentShapes(now.unit(unit)!, intent, host.scene.unitSize).map((shape) => ({ ...shape, ...look }));
  });
}

/** While a unit is selected, what was drawn around other units is left out. */
function drawings({ now, host, turn, hiddenLayers }: DebuggerState): BoardShape[] {
  const selected = now.orders.has(host.selected ?? NaN) ? host.selected : null;
  return botDrawings(
    host.recording,
    host.scene,
    turn,
    ({ unit, layer }) => !hiddenLayers.has(layer ?? '') && (unit === null || unit === (selected ?? unit)),
  );
}

/** A unit whose better command is drawn needs none. */
function warnings(state: DebuggerState, better: readonly Decision[]): BoardShape[] {
  const { turn, now, host } = state;
  const culprits = new Set(
    listedEntries(state).flatMap(
      (made) => (made.turn === turn && !isFromLog(made) && now.unit(made.unit)) || [],
    ),
  );
  const offset = 0.36 * host.scene.unitSize;
  return [...culprits]
    .filter(({ id }) => !better.some(({ unit }) => unit === id))
    .map(({ x, y }) => ({
      kind: 'label',
      at: { x: x + offset, y: y - offset },
      text: '!',
      color: WARNING_COLOR,
    }));
}

/** While the match plays, only the bots' own drawings lie over it. Better commands are on the board that the bots saw. */
export function overlayShapes(state: DebuggerState): BoardShape[] {
  const { layers, host, phasesDone } = state;
  const showsArrows = layers.arrows && !host.clock.playing;
  const better = showsArrows && phasesDone === 0 ? decisionsInView(state) : [];
  return [
    ...(layers.drawings ? drawings(state) : []),
    ...(showsArrows ? [...commands(state), ...warnings(state, better)] : []),
    ...(layers.sight && !host.clock.playing ? sight(state) : []),
    ...better.flatMap((decision) => betterCommandShapes(state, decision)),
  ];
}
