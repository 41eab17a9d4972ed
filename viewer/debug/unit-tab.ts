import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { firstPosition, lastPosition } from '../../engine/replay/boards.ts';
import { playerName } from '../../engine/replay/narrate.ts';
import type { Unit } from '../../formats/replay/model.ts';
import { splitLines } from '../../formats/text.ts';
import { whereabouts } from '../player/whereabouts.ts';
import { chart, valueCharts } from './charts.ts';
import type { Desk } from './desk.ts';
import { action, dot, hint, logBox, notAsked, paged, section, textBox, titleOf } from './parts.ts';
import type { PlacedOrder } from './turn-study.ts';
import { whatIfSection } from './what-if-panel.ts';

/** How many turns before and after this one a unit's history lists. */
const NEARBY_TURNS = 3;

function roster(desk: Desk): TemplateResult {
  const { now, host, turn } = desk;
  const culprits = new Set(desk.study.mistakes.filter((made) => made.turn === turn).map(({ unit }) => unit));
  const pick = (unit: number): void => {
    desk.keepFocus();
    host.select(unit);
  };
  const row = ({ unit, command }: PlacedOrder): TemplateResult =>
    html`<button class="row ${culprits.has(unit) ? 'flagged' : ''}" @click=${() => pick(unit)}>
      <small>${unit}</small><code>${command}</code><span>${now.outcome(unit)}</span>
    </button>`;
  const teams = now.answers.map((_, player) => {
    const orders = [...now.orders.values()].filter((order) => order.player === player);
    return html`<div class="part">
      <div class="subject">${dot(desk, player)}<b>${playerName(host.recording, player)}</b></div>
      ${paged(
        desk,
        orders.sort((a, b) => a.unit - b.unit),
        row,
      )}
    </div>`;
  });
  return html`${hint(html`Pick a unit on the board, in this list, or with <kbd>u</kbd>.`)}${teams}`;
}

/** The cells in its sight, laid out around it. */
function sightGrid(desk: Desk, unit: Unit): unknown {
  const { board } = desk.now;
  const cells = desk.game.sight?.(unit, board);
  if (!cells) return nothing;
  const offset = (difference: number, size: number): number =>
    desk.game.wraps ? difference - size * Math.round(difference / size) : difference;
  const placed = cells.map(({ x, y }) => ({
    x: offset(x - unit.x, board.width),
    y: offset(y - unit.y, board.height),
    seen: board.units.find((other) => other.x === x && other.y === y),
  }));
  const [left, top] = [Math.min(...placed.map(({ x }) => x)), Math.min(...placed.map(({ y }) => y))];
  return html`<div class="sight-grid" aria-hidden="true">
    ${placed.map(({ x, y, seen }) => {
      const style = `grid-area: ${y - top + 1} / ${x - left + 1}; ${seen ? `background: ${desk.colorOf(seen.player)}` : ''}`;
      return html`<i class=${seen === unit ? 'self' : ''} .style=${style}>${seen?.hp}</i>`;
    })}
  </div>`;
}

function whatItSaw(desk: Desk, unit: Unit, { player, place }: PlacedOrder): unknown {
  const { now, game, host } = desk;
  const input = now.input(player);
  if (!input) return section('What it saw', notAsked(desk, player));
  const { start = 0, count = Infinity } = game.explainer?.inputLines?.(place) ?? {};
  const text = `${splitLines(input)
    .slice(start, start + count)
    .join('\n')}\n`;
  const copy = action('Copy', () => host.copy(text), 'Copy what it saw');
  return section('What it saw', html`<div class="pair">${sightGrid(desk, unit)}${textBox(text)}</div>`, copy);
}

function decision(desk: Desk, id: number): TemplateResult {
  const { now, study, turn, whatIf } = desk;
  const order = now.orders.get(id);
  const isChanged = whatIf.branch?.turn === turn && whatIf.branch.changes.has(id);
  const idle = now.unit(id) ? 'nothing happened to it' : 'it is not on the board';
  const mistakes = study.mistakes.filter((made) => made.turn === turn && made.unit === id);
  return html`<div class="decision">
    ${order?.command ? html`<code>${order.command}</code>` : nothing}
    ${isChanged ? html`<small>changed</small>` : nothing}
    ${order?.message ? html`<q>${order.message}</q>` : nothing}
    <p class="outcome">${now.outcome(id) || idle}</p>
    ${mistakes.map(({ text }) => html`<p class="problem">${text}</p>`)}
  </div>`;
}

function history(desk: Desk, id: number): unknown {
  const { study, turn, host } = desk;
  const turns = Array.from({ length: 2 * NEARBY_TURNS + 1 }, (_, index) => turn - NEARBY_TURNS + index)
    .filter((near) => near > firstPosition(host.recording) && near <= lastPosition(host.recording))
    .map((near) => study.turn(near))
    .filter((near) => near.orders.has(id) || near.outcome(id));
  const rows = turns.map(
    (near) =>
      html`<button class="row" aria-current=${near.turn === turn} @click=${() => desk.goBefore(near.turn)}>
        <small>${near.turn}</small><code>${near.orders.get(id)?.command}</code
        ><span>${near.outcome(id)}</span>
      </button>`,
  );
  return rows.length > 0 ? section('Its turns', html`<div class="list">${rows}</div>`) : nothing;
}

export function unitTab(desk: Desk): unknown {
  const { subject: id, now, study, host } = desk;
  if (id === null) return guard([now, desk.rows], () => roster(desk));
  const life = study.life(id);
  const unit = now.unit(id);
  const order = now.orders.get(id);
  const close = (): void => {
    desk.keepFocus();
    host.select(null);
  };
  const all = host.selected === null ? nothing : action('All units', close);
  if (!life.unit) return html`${hint(`This match has no unit ${id}.`)}${all}`;
  const { player } = life.unit;
  const log = order && logBox(now.log(order.player).filter(({ place }) => place === order.place));
  return html`<div class="part">
      <div class="subject">
        ${dot(desk, player)}<b>${titleOf(desk, life.unit)}</b>
        <span>${unit ? whereabouts(unit) : ''}</span>${all}
      </div>
      ${guard([now, id], () => decision(desk, id))}
    </div>
    ${guard([now, id], () => [unit && order ? whatItSaw(desk, unit, order) : nothing, log ? section('Its log', log) : nothing])}
    ${unit && order ? whatIfSection(desk, unit, order) : nothing}
    <div class="charts">
      ${life.hp.some(Boolean) ? chart(desk, { title: 'Its HP', lines: [{ player, series: life.hp }] }) : nothing}
      ${player === null ? nothing : valueCharts(desk, player, id)}
    </div>
    ${guard([now, id], () => history(desk, id))}`;
}
