import { html, nothing, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { firstPosition, lastPosition } from '../../engine/replay/boards.ts';
import { statLabel } from '../../engine/replay/summary.ts';
import { clamp } from '../player/clock.ts';
import type { Desk } from './desk.ts';
import { dot } from './parts.ts';
import type { Series } from './study.ts';

const HEIGHT = 100;
const figure = new Intl.NumberFormat('en', { maximumSignificantDigits: 4, useGrouping: false });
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
  /** For values that a bot gives before a turn resolves, and that a position therefore does not change. */
  byTurn?: boolean;
}

function plot(desk: Desk, { lines, limit }: Chart): TemplateResult {
  const values = lines
    .flatMap(({ series, baseline = [] }) => [...series, ...baseline])
    .filter((value) => value !== undefined);
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const high = limit ?? values.reduce((most, value) => Math.max(most, value), 0);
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
  return svg`${limit === undefined ? nothing : svg`<path class="limit" d="M0 0H10000" />`}
    ${lines.map(
      ({ player, series, baseline = [] }) => svg`<g .style=${`--team: ${desk.colorOf(player)}`}>
        <path class="baseline" d=${path(baseline)} /><path d=${path(series)} />
        <path class="points" d=${lonePoints(series)} />
      </g>`,
    )}`;
}

/** The scrubber does by keyboard what a click on a chart does. */
export function chart(desk: Desk, spec: Chart): TemplateResult {
  const { recording, position } = desk.host;
  const start = firstPosition(recording);
  const span =
    Math.max(lastPosition(recording), lastPosition(desk.baseline?.recording ?? recording)) - start || 1;
  const index = (spec.byTurn ? desk.turn : Math.floor(position)) - start;
  const seek = (event: PointerEvent): void => {
    if (event.type === 'pointermove' && event.buttons !== 1) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    desk.goTo(start + Math.round(clamp((event.clientX - left) / width, 0, 1) * span));
  };
  const reading = ({ player, series }: Line): TemplateResult => {
    const value = series[index];
    const text =
      value === undefined
        ? '–'
        : Number.isInteger(value)
          ? value
          : (spec.limit ? milliseconds : figure).format(value);
    return html`<b>${spec.lines.length > 1 ? dot(desk, player) : nothing}${text}</b>`;
  };
  return html`<div class="chart" role="group" aria-label="${spec.title} chart">
    <div class="heading">
      <span class="title" title=${spec.title}>${spec.title}</span>${spec.lines.map(reading)}
    </div>
    <div class="plot" @click=${seek} @pointermove=${seek}>
      <svg viewBox="0 -6 ${span} ${HEIGHT + 12}" preserveAspectRatio="none" aria-hidden="true">
        ${guard([desk.baseline, ...spec.lines.map(({ series }) => series)], () => plot(desk, spec))}
      </svg>
      <i class="playhead" .style=${`left: ${((position - start) / span) * 100}%`}></i>
    </div>
  </div>`;
}

/** What a bot printed with `@value`. */
export function valueCharts(desk: Desk, player: number, unit: number | null): TemplateResult[] {
  return desk.study
    .values(player, unit)
    .map(({ name, series }) => chart(desk, { title: name, lines: [{ player, series }], byTurn: true }));
}

export function matchCharts(desk: Desk): TemplateResult {
  const { study, baseline } = desk;
  const { rules, position } = study.recording.header;
  const sameStart = baseline?.recording.header.position === position ? baseline : undefined;
  const linesOf = (all: Series[], before?: Series[]): Line[] =>
    all.map((series, player) => ({ player, series, baseline: before?.[player] }));
  const charts: Chart[] = [...study.stats].map(([key, all]) => ({
    title: statLabel(key),
    lines: linesOf(all, sameStart?.stats.get(key)),
  }));
  if (study.times.some((series) => series.some((time) => time !== undefined))) {
    charts.push({ title: 'Time, ms', lines: linesOf(study.times), limit: rules.answerMs, byTurn: true });
  }
  return html`<div class="strip">${charts.map((spec) => chart(desk, spec))}</div>`;
}
