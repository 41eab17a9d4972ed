/** What a bot told of its thinking: its options, its flags, and what it would answer now. */

import { css, html, nothing, type TemplateResult } from 'lit';
import { isFromLog, LOG_TAGS } from '../../../engine/analysis/findings.ts';
import type { RankedOption } from '../../../engine/analysis/options.ts';
import { printable, scoreFigure } from '../../../formats/text.ts';
import { chart } from './charts.ts';
import { action, section } from './parts.ts';
import { type DebuggerState, TOP_OPTIONS } from './state.ts';
import { reviewValues, valueBadge } from './what-if-panel.ts';

/** A click for more options shows this many times as many. */
const GROWTH = 6;

/** The best, and also the chosen one and the review's best, wherever they rank. */
function optionTable(
  state: DebuggerState,
  options: readonly RankedOption[],
  player: number,
  place: number | null,
): TemplateResult {
  const { now, turn, whatIf } = state;
  const order = now.answers[player]!.orders[place ?? -1];
  const canTry = order?.command && now.wasPlayed && state.game.protocol !== undefined;
  const values = canTry ? reviewValues(state, order.unit) : new Map<string, number>();
  const best = Math.max(...values.values());
  const valued = ({ spelled = '' }: RankedOption): string =>
    values.has(spelled) ? spelled : spelled.split(';')[0]!;
  const favourite = options.find((option) => values.get(valued(option)) === best);
  const [high, low] = [options[0]!.score / 2, options.at(-1)!.score / 2];
  const row = (option: RankedOption, index: number): unknown => {
    const { command, spelled, score, problem, isChosen } = option;
    if (index >= state.optionsShown && !isChosen && option !== favourite) return [];
    const share = high > low ? (score / 2 - low) / (high - low) : 1;
    const cells = html`<small>${index + 1}</small><code title=${command}>${printable(command)}</code>
      ${isChosen ? html`<b class="chosen">chosen</b>` : nothing}
      <span class="score" title=${score} .style=${`--share: ${share}`}>${scoreFigure(score)}</span>
      ${values.size > 0 ? html`<span class="value">${valueBadge(values, valued(option))}</span>` : nothing}`;
    if (!canTry || spelled === undefined)
      return html`<div class="row option" aria-current=${isChosen ?? false}>${cells}</div>
        ${problem ? html`<p class="problem">${problem}</p>` : nothing}`;
    return html`<button
      class="row option"
      aria-current=${isChosen ?? false}
      @click=${() => whatIf.change(turn, order.unit, spelled)}
    >
      ${cells}
    </button>`;
  };
  return html`<div class="list options" .style=${`--team: ${state.colorOf(player)}`}>
    <div class="row legend">
      <span>${canTry ? 'Click one to try it' : ''}</span
      ><span class="score">Its score</span
      >${values.size > 0 ? html`<span class="value">Review</span>` : nothing}
    </div>
    ${options.flatMap(row)}
  </div>`;
}

/** For the unit at this place in the bot's input, or for its whole answer. */
export function optionsSection(state: DebuggerState, player: number, place: number | null): unknown {
  const { now, analysis, optionsShown } = state;
  const options = now.options(player, place);
  const series = analysis.chosenScores(player, now.answers[player]!, place);
  const scores =
    series &&
    chart(state, {
      title: 'Score of its choice',
      lines: [{ player, series }],
      byTurn: true,
      isRelative: true,
      format: { format: scoreFigure },
    });
  if (options.length === 0) return scores ?? nothing;
  const hasMore = options.length > optionsShown;
  const more = hasMore
    ? action(
        options.length > GROWTH * optionsShown ? `More of the ${options.length}` : `All ${options.length}`,
        () => state.choose({ optionsShown: GROWTH * optionsShown }),
      )
    : options.length > TOP_OPTIONS && action('Fewer', () => state.choose({ optionsShown: TOP_OPTIONS }));
  const isUnlisted = !options.some(({ isChosen }) => isChosen) && !now.answers[player]!.rerun?.failure;
  return section(
    place !== null && now.answers[player]!.orders.length === 0 ? `Options of unit ${place}` : 'Its options',
    [
      optionTable(state, options, player, place),
      isUnlisted ? html`<p class="hint">Its answer is none of these.</p>` : nothing,
      scores ?? nothing,
    ],
    more || nothing,
  );
}

/** Those that belong to none of the board's units. */
export function looseOptions(state: DebuggerState, player: number): unknown[] {
  const answer = state.now.answers[player]!;
  const places = new Set(state.now.allOptions(player).map(({ place }) => place));
  return [...places]
    .filter((place) => !answer.orders[place ?? -1])
    .map((place) => optionsSection(state, player, place));
}

const REMARK_NAMES: Readonly<Record<string, string>> = {
  [LOG_TAGS.flag]: 'Flag',
  [LOG_TAGS.surprise]: 'Surprise',
  [LOG_TAGS.changed]: 'Rerun',
};

/** This turn's flags, surprises and changed answers. With a unit, only its own and those of its whole bot. */
export function logFindings(state: DebuggerState, player: number, unit?: number): TemplateResult[] {
  return state.analysis.findings
    .filter((one) => one.turn === state.turn && one.player === player && isFromLog(one))
    .filter((one) => unit === undefined || (one.unit ?? unit) === unit)
    .map(
      ({ tags: [tag], text }) =>
        html`<p class="remark" .style=${`--kind: ${LOG_COLORS[tag!]}`}>
          <b>${REMARK_NAMES[tag!]}</b> ${printable(text)}
        </p>`,
    );
}

export const LOG_COLORS: Readonly<Record<string, string>> = {
  [LOG_TAGS.flag]: 'var(--bad)',
  [LOG_TAGS.surprise]: 'var(--warn)',
  [LOG_TAGS.changed]: 'var(--good)',
};

export const optionStyles = css`
  .options .row {
    align-items: center;
    font-variant-numeric: tabular-nums;
  }
  .options div.row {
    cursor: auto;
  }
  .options div.row[aria-current='false']:hover,
  .options .legend:hover {
    background: none;
  }
  .options .legend {
    min-height: 0;
    padding-block: 0 2px;
    color: var(--muted);
    font-size: 11px;
  }
  .options .option > small:first-child {
    min-width: 2ch;
  }
  .option > code {
    flex: 0 1 auto;
    min-width: 0;
    max-width: none;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .option .chosen {
    flex: none;
    font-size: 11px;
  }
  .option .chosen::before {
    content: '✓ ' / '';
  }
  .options .row > :is(.score, .value) {
    flex: none;
    text-align: right;
    white-space: nowrap;
  }
  .options .row > .score {
    min-width: 30%;
    margin-left: auto;
    padding: 0 5px;
    border-radius: 4px;
  }
  .options .option > .score {
    --end: calc(4% + var(--share) * 96%);
    background: linear-gradient(
      to left,
      color-mix(in srgb, var(--team) 34%, transparent) var(--end),
      transparent var(--end)
    );
    color: var(--text);
    font-size: 12px;
    line-height: 18px;
  }
  .options .row > .value {
    width: 42px;
  }
  .options .problem {
    padding: 0 6px 4px 28px;
  }
  .remark {
    margin: 0 0 2px;
    padding: 3px 8px;
    border-left: 3px solid var(--kind);
    border-radius: 0 6px 6px 0;
    background: color-mix(in srgb, var(--kind) 12%, transparent);
    overflow-wrap: anywhere;
  }
  .remark b {
    margin-right: 2px;
  }
  .bot-layers {
    flex-basis: 100%;
  }
  .bot-layers .chip {
    height: 24px;
    border-radius: 12px;
  }
  .bot-layers .chip[aria-pressed='false'] {
    color: var(--muted);
    text-decoration: line-through;
  }
  .bot-layers .action {
    border: 0;
    color: var(--warn);
  }
`;
