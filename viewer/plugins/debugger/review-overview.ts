// What the Review tab says of the match as a whole.
import { html, nothing, type TemplateResult } from 'lit';
import type { Habit, PlayerSummary, Summary } from '../../../engine/analysis/summary.ts';
import type { LedgerRow } from '../../../engine/analysis/ledger.ts';
import { costsOf, type MatchReview } from '../../../engine/analysis/review.ts';
import {
  costFigure,
  habitTally,
  lastChanceInWords,
  turningPointInWords,
} from '../../../engine/analysis/sentences.ts';
import { sameValue } from '../../../formats/canonical-json.ts';
import { printable } from '../../../formats/text.ts';
import { chart } from './charts.ts';
import { tryLine } from './decision-actions.ts';
import type { Series } from './match-analysis.ts';
import { action, capitalised, dot, section } from './parts.ts';
import { ofChosenPlayer } from './review-list.ts';
import type { DebuggerState } from './state.ts';

const HABITS = 3;

/** A chart is drawn anew when its series is another object. */
const percentages = new WeakMap<number[], Series[]>();

function graph(state: DebuggerState, { chances, reach }: MatchReview): unknown {
  if (reach)
    return chart(state, { title: 'Best score found within reach', lines: [{ player: 0, series: reach }] });
  if (!chances) return nothing;
  const first = chances.map((chance) => Math.round(100 * chance));
  if (!percentages.has(chances)) percentages.set(chances, [first, first.map((chance) => 100 - chance)]);
  const lines = percentages.get(chances)!.map((series, player) => ({ player, series }));
  return chart(state, { title: 'Chance to win, %', lines, whole: 100 });
}

function lastChanceRow(state: DebuggerState, review: MatchReview): unknown {
  const { isLost, lastChance } = review;
  if (!isLost) return nothing;
  const { turn, plan } = lastChance ?? {};
  const follow = (): void => tryLine(state, turn!, [...state.analysis.turn(turn!).orders.keys()][0]!, plan!);
  return html`<div class="line">
    <span>${lastChanceInWords(review)}</span>${lastChance ? action('Try the escape', follow) : nothing}
  </div>`;
}

/** The graph, and the places on it that mattered. */
export function courseOfMatch(state: DebuggerState, review: MatchReview): TemplateResult {
  const rows = review.turningPoints.map(
    (point) =>
      html`<button class="row" @click=${() => state.goBefore(point.from)}>
        <span>${turningPointInWords(point, review.names)}</span>
      </button>`,
  );
  return html`<div class="part course">
    ${graph(state, review)}${rows.length > 0 ? html`<div class="list">${rows}</div>` : nothing}${lastChanceRow(state, review)}
  </div>`;
}

export function habitList(state: DebuggerState, { habits }: Summary): unknown {
  const { filter } = state;
  // A colour does not tell apart the bots that took turns in one seat.
  const isShared = ({ examples }: Habit): boolean =>
    !state.chosenBot && state.host.recording.header.players[examples[0]!.player]!.earlier !== undefined;
  const row = (habit: Habit): TemplateResult => {
    const own = { habit: habit.title, name: habit.name };
    const isOn = sameValue(filter, own);
    return html`<button
      class="row"
      aria-pressed=${isOn}
      title="List its examples"
      @click=${() => state.choose({ filter: isOn ? null : own })}
    >
      ${dot(state, habit.examples[0]!.player)}
      <span
        >${isShared(habit) ? html`<b>${habit.name}</b> ` : nothing}${habit.title}:
        <small>${habitTally(habit, costsOf(state.game))}</small></span
      >
    </button>`;
  };
  const rows = habits
    .filter(({ count, examples }) => count > 1 && ofChosenPlayer(state, examples).length > 0)
    .slice(0, HABITS)
    .map(row);
  return rows.length > 0 ? section('Habits', html`<div class="list">${rows}</div>`) : nothing;
}

function ledgerTable({ name, ledger }: PlayerSummary): unknown {
  const groups = { Cause: ledger.byCause, Command: ledger.byCommand, Message: ledger.byMessage };
  const columns = Object.keys(ledger.total).filter((column) => ledger.total[column] !== 0);
  const row = ({ name, figures }: LedgerRow): TemplateResult =>
    html`<tr>
      <th scope="row">${printable(name)}</th>
      ${columns.map((column) => html`<td>${(column === 'cost' ? costFigure(figures.cost!) : figures[column]) || ''}</td>`)}
    </tr>`;
  const group = ([by, rows]: [string, LedgerRow[]]): unknown =>
    rows.length === 0
      ? nothing
      : html`<tbody>
          <tr class="by">
            ${[by, ...columns].map((heading) => html`<th scope="col">${capitalised(heading)}</th>`)}
          </tr>
          ${rows.map(row)}
        </tbody>`;
  return html`<details class="ledger">
    <summary>The ledger of ${name}</summary>
    <table>
      ${Object.entries(groups).map(group)}
    </table>
  </details>`;
}

export function ledgers({ chosenBot }: DebuggerState, { players }: Summary): TemplateResult {
  const chosen = players.filter(({ name }) => name === (chosenBot?.name ?? name));
  return html`<div class="part">${chosen.map(ledgerTable)}</div>`;
}
