import { css, html, nothing, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { timeLimitOf } from '../../../engine/analysis/findings.ts';
import { clamp, turnsOver } from '../../../engine/replay/position.ts';
import { statLabel } from '../../../engine/replay/summary.ts';
import type { Series } from './analysis.ts';
import { dot } from './parts.ts';
import type { DebuggerState } from './state.ts';

const HEIGHT = 100;
const figure = new Intl.NumberFormat('en', { maximumSignificantDigits: 15, useGrouping: false });
const twoDecimals = new Intl.NumberFormat('en', { maximumFractionDigits: 2, useGrouping: false });
const milliseconds = new Intl.NumberFormat('en', { maximumFractionDigits: 1, useGrouping: false });

export interface Line {
  player: number | null;
  series: Series;
  /** The same in the match that this one is compared with. */
  baseline?: Series;
}

interface Chart {
  title: string;
  lines: Line[];
  /** Drawn as a rule. Values above it are cut off. */
  limit?: number;
  /** For two lines that add up to this. The first is drawn, and each has the area on its side. */
  whole?: number;
  /** For values that a bot gives before a turn resolves, and that a position therefore does not change. */
  byTurn?: boolean;
  /** For values whose 0 means nothing, so that the chart spans only them. */
  isRelative?: boolean;
  format?: { format(value: number): string };
}

function plot(state: DebuggerState, { lines, limit, whole, isRelative }: Chart): TemplateResult {
  const values = lines
    .flatMap(({ series, baseline = [] }) => [...series, ...baseline])
    .filter((value) => value !== undefined);
  const origin = (isRelative && values[0]) || 0;
  const low = values.reduce((least, value) => Math.min(least, value), origin);
  const high = limit ?? whole ?? values.reduce((most, value) => Math.max(most, value), origin);
  const y = (value: number): string =>
    (HEIGHT - ((Math.min(value, high) - low) / (high - low || 1)) * HEIGHT).toFixed(1);
  const path = (series: Series): string =>
    series
      .map((value, x) =>
        value === undefined ? '' : `${series[x - 1] === undefined ? 'M' : 'L'}${x} ${y(value)}`,
      )
      .join('');
  const lonePoints = (series: Series): string =>
    series
      .map((value, x) =>
        value === undefined || (series[x - 1] ?? series[x + 1]) !== undefined ? '' : `M${x} ${y(value)}h0`,
      )
      .join('');
  if (whole !== undefined) {
    const { series } = lines[0]!;
    const area = ({ player }: Line, edge: number): TemplateResult =>
      svg`<path class="area" .style=${`--team: ${state.colorOf(player)}`} d="${path(series)}V${edge}H0z" />`;
    return svg`${area(lines[0]!, 2 * HEIGHT)}${area(lines[1]!, -HEIGHT)}
      <path class="half" d="M0 ${HEIGHT / 2}H10000" /><path .style=${'stroke: var(--text)'} d=${path(series)} />`;
  }
  return svg`${limit === undefined ? nothing : svg`<path class="limit" d="M0 0H10000" />`}
    ${lines.map(
      ({ player, series, baseline = [] }) => svg`<g .style=${`--team: ${state.colorOf(player)}`}>
        <path class="baseline" d=${path(baseline)} /><path d=${path(series)} />
        <path class="points" d=${lonePoints(series)} />
      </g>`,
    )}`;
}

/** The scrubber does by keyboard what a click on a chart does. */
export function chart(state: DebuggerState, spec: Chart): TemplateResult {
  const { recording, position } = state.host;
  const start = recording.start;
  const span = Math.max(recording.end, (state.baseline?.recording ?? recording).end) - start || 1;
  const index = (spec.byTurn ? state.turn : turnsOver(position)) - start;
  const seek = (event: PointerEvent): void => {
    if (event.type === 'pointermove' && event.buttons !== 1) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    state.goTo(start + Math.round(clamp((event.clientX - left) / width, 0, 1) * span));
  };
  const reading = ({ player, series }: Line): TemplateResult => {
    const value = series[index];
    const text =
      value === undefined ? '–' : Number.isInteger(value) ? value : (spec.format ?? figure).format(value);
    return html`<b>${spec.lines.length > 1 ? dot(state, player) : nothing}${text}</b>`;
  };
  return html`<div class="chart" role="group" aria-label="${spec.title} chart">
    <div class="heading">
      <span class="title" title=${spec.title}>${spec.title}</span>${spec.lines.map(reading)}
    </div>
    <div class="plot" @click=${seek} @pointermove=${seek}>
      <svg viewBox="0 -6 ${span} ${HEIGHT + 12}" preserveAspectRatio="none" aria-hidden="true">
        ${guard([state.baseline, ...spec.lines.map(({ series }) => series)], () => plot(state, spec))}
      </svg>
      <i class="playhead" .style=${`left: ${((position - start) / span) * 100}%`}></i>
    </div>
  </div>`;
}

/** What a bot printed with `@value`. */
export function valueCharts(state: DebuggerState, player: number, unit: number | null): TemplateResult[] {
  return state.analysis
    .values(player, unit)
    .map(({ name, series }) => chart(state, { title: name, lines: [{ player, series }], byTurn: true }));
}

export function matchCharts(state: DebuggerState): TemplateResult {
  const { analysis, baseline } = state;
  const { position } = analysis.recording.header;
  const sameStart = baseline?.recording.header.position === position ? baseline : undefined;
  const linesOf = (all: Series[], before?: Series[]): Line[] =>
    all.map((series, player) => ({ player, series, baseline: before?.[player] }));
  const charts: Chart[] = [...analysis.stats].map(([key, all]) => ({
    title: statLabel(key),
    format: twoDecimals,
    lines: linesOf(all, sameStart?.stats.get(key)),
  }));
  if (analysis.times.some((series) => series.some((time) => time !== undefined))) {
    const { recording } = analysis;
    const last = recording.turns.findLast(({ answers }) => answers[0]!.asked)?.turn ?? 0;
    const limit = timeLimitOf(recording, last, 0);
    charts.push({
      title: 'Time, ms',
      lines: linesOf(analysis.times),
      limit: limit < Infinity ? limit : undefined,
      byTurn: true,
      format: milliseconds,
    });
  }
  return html`<div class="strip">${charts.map((spec) => chart(state, spec))}</div>`;
}

export const chartStyles = css`
  .strip {
    display: grid;
    flex: none;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 18px;
    padding: 8px 20px 6px;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }
  .strip + .controls {
    border-top: 0;
  }
  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(140px, 1fr));
    gap: 10px 14px;
  }
  .chart b {
    display: flex;
    gap: 4px;
    align-items: center;
    font-size: 12px;
  }
  .plot {
    position: relative;
    height: 42px;
    margin-top: 3px;
    overflow: hidden;
    border-radius: 6px;
    background: var(--background);
    cursor: pointer;
    -webkit-user-select: none;
    user-select: none;
    touch-action: pan-y;
  }
  .plot svg {
    display: block;
    width: 100%;
    height: 100%;
  }
  .plot path {
    fill: none;
    stroke: color-mix(in srgb, var(--team) var(--depth), black);
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .plot .baseline {
    stroke-width: 1;
    stroke-dasharray: 2 3;
    opacity: 0.75;
  }
  .plot .points {
    stroke-width: 4;
  }
  .plot .limit {
    stroke: var(--bad);
    stroke-width: 1;
    opacity: 0.5;
  }
  .playhead {
    position: absolute;
    inset-block: 0;
    width: 2px;
    margin-left: -1px;
    background: var(--text);
    opacity: 0.6;
  }
  @container frame (height < 480px) or ((width < 640px) and (height < 600px)) {
    .strip {
      display: none;
    }
  }
  @container main (width < 560px) {
    .strip {
      gap: 8px;
      padding: 6px 8px 0;
    }
    .strip b {
      display: none;
    }
    .strip .plot {
      height: 26px;
    }
  }
`;
