import { nothing, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Decision } from '../../../engine/analysis/findings.ts';
import type { Shape } from '../../../formats/drawing-lines.ts';
import type { Point } from '../../render/scene.ts';
import { mix, THEME_COLORS } from '../../render/theme.ts';
import {
  arrow,
  copiesOf,
  INK,
  inOverlay,
  intentPath,
  label,
  onBoard,
  outlined,
  type OverlaySpace,
  square,
} from './arrows.ts';
import { unitOfLine } from './analysis.ts';
import { decisionsInView, listedEntries } from './review-list.ts';
import type { DebuggerState } from './state.ts';

const BETTER_COLOR = '#3ddc84';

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

const ORIGIN = { x: 0, y: 0 };
const WARNING = '#ffd75e';

/** The light goes under the rest of the overlay, and the shade over it. */
function sight({
  game,
  space,
  now,
  host,
  element,
}: DebuggerState): { light: TemplateResult; shade: TemplateResult } | undefined {
  const unit = now.unit(host.selected);
  const cells = unit && game.sight?.(unit, now.board);
  if (!cells) return undefined;
  const lit = [...new Set(cells.map((cell) => square(inOverlay(cell, space))))].join('');
  const { x, y } = inOverlay(space.bounds, space);
  const { x: width, y: height } = inOverlay({ x: space.bounds.width, y: space.bounds.height }, space);
  const rest = `M${x} ${y}h${width}v${height}h${-width}z${lit}`;
  return {
    light: svg`<path class="sight" d=${lit} fill="#7fa8ff" fill-opacity=${element.resolvedTheme === 'dark' ? 0.1 : 0.2} />`,
    shade: svg`<path d=${rest} fill=${THEME_COLORS[element.resolvedTheme].background} fill-opacity="0.55" fill-rule="evenodd" />`,
  };
}

/** Commands that look alike share one path, which keeps a crowded board quick. Those that have resolved fade. */
function commands(state: DebuggerState): TemplateResult {
  const { now, space, phasesDone, host } = state;
  const groups = new Map<string, { color: string; width: number; opacity: number; path: string }>();
  for (const { unit, player } of now.orders.values()) {
    const intent = now.intent(unit);
    const isSelected = unit === host.selected;
    if (!intent || (intent.kind === 'guard' && intent.phase < phasesDone)) continue;
    const look = {
      color: isSelected || intent.kind === 'attack' ? '#ffffff' : mix(state.colorOf(player), '#ffffff', 0.35),
      width: (intent.kind === 'guard' ? 0.035 : 0.07) + (isSelected ? 0.025 : 0),
      opacity: intent.phase < phasesDone && !isSelected ? 0.5 : 1,
    };
    const key = Object.values(look).join();
    const path = intentPath(now.unit(unit)!, intent, space);
    groups.set(key, { ...look, path: (groups.get(key)?.path ?? '') + path });
  }
  const drawn = [...groups.values()].map(
    ({ color, width, opacity, path }) => svg`<g opacity=${opacity}>${outlined(path, color, width)}</g>`,
  );
  return svg`<g class="commands">${drawn}</g>`;
}

/** A shape, with its points in the overlay. */
interface Drawn {
  shape: Shape;
  points: Point[];
  team: string;
}

function placed(shape: Shape, origin: Point, team: string, space: OverlaySpace): Drawn[] {
  const ends = (shape.kind === 'arrow' ? [shape.at, shape.to] : [shape.at]).map(({ x, y }) => ({
    x: origin.x + x,
    y: origin.y + y,
  }));
  return copiesOf(ends, space).map((points) => ({ shape, points, team }));
}

/** While a unit is selected, what was drawn around other units is left out. */
function drawnShapes(state: DebuggerState): Drawn[] {
  const { now, host, space } = state;
  return now.answers.flatMap((answer, player) =>
    now.log(player).flatMap((line) => {
      const { mark: shape } = line;
      if (!shape || !('at' in shape)) return [];
      const unit = unitOfLine(answer, line);
      if (unit !== null && now.orders.has(host.selected ?? NaN) && unit !== host.selected) return [];
      return placed(shape, now.unit(unit) ?? ORIGIN, state.colorOf(player), space);
    }),
  );
}

/** Cells of one colour share a path, and so do arrows. */
function drawings(state: DebuggerState, shapes: Drawn[], arrowWidth: number): TemplateResult {
  const pathsByColor = (kind: Shape['kind'], draw: (points: Point[]) => string): [string, string][] => {
    const paths = new Map<string, string>();
    for (const { shape, points, team } of shapes) {
      const color = shape.color ?? team;
      if (shape.kind === kind) paths.set(color, (paths.get(color) ?? '') + draw(points));
    }
    return [...paths];
  };
  const cells = pathsByColor('cell', ([at]) => square(at!, 0.92)).map(
    ([color, path]) =>
      svg`<path d=${path} fill=${color} fill-opacity="0.22" stroke=${color} stroke-width="0.04" />`,
  );
  const arrows = pathsByColor('arrow', arrow).map(([color, path]) => outlined(path, color, arrowWidth));
  const { space } = state;
  const labels = shapes.flatMap(({ shape, points: [at] }) =>
    shape.kind === 'label' ? label(shape.text, at!, shape.color ?? '#fff', space, state.unitPixels) : [],
  );
  return svg`${cells}${arrows}${labels}`;
}

/** They are drawn on the board that the bots saw. */
function betterCommands(state: DebuggerState): unknown {
  if (state.phasesDone > 0) return nothing;
  const shapes = decisionsInView(state)
    .flatMap((decision) => drawingsOf(state, decision))
    .flatMap((shape) => placed(shape, ORIGIN, BETTER_COLOR, state.space));
  return svg`<g class="better">${drawings(state, shapes, 0.12)}</g>`;
}

function warnings(state: DebuggerState): TemplateResult[] {
  const { turn, now } = state;
  const culprits = new Set(
    listedEntries(state).flatMap((made) => (made.turn === turn && now.unit(made.unit)) || []),
  );
  return [...culprits]
    .map((unit) => inOverlay(unit, state.space))
    .map(
      ({
        x,
        y,
      }) => svg`<g transform="translate(${x + 0.36} ${y - 0.36})" stroke=${INK} stroke-linecap="round">
      <circle r="0.18" fill=${WARNING} stroke-width="0.04" /><path d="M0-.09v.09M0 .09v.001" stroke-width="0.06" />
    </g>`,
    );
}

/** While the match plays, only the bots' own drawings lie over it. */
export function overlay(state: DebuggerState): TemplateResult {
  const { layers, now, host } = state;
  const paused = !host.clock.playing;
  const seen = paused && layers.sight ? sight(state) : undefined;
  return onBoard(state.space, [
    seen?.light,
    layers.drawings
      ? guard(
          [now, host.selected, state.unitPixels],
          () => svg`<g class="drawings">${drawings(state, drawnShapes(state), 0.05)}</g>`,
        )
      : nothing,
    paused && layers.arrows
      ? [guard([now, state.phasesDone, host.selected, host.scene], () => commands(state)), warnings(state)]
      : nothing,
    seen?.shade,
    paused && layers.arrows ? betterCommands(state) : nothing,
  ]);
}
